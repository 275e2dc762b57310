import { beforeAll, expect, test } from 'vitest';
import { leaderboardApi } from '@/lib/contracts/leaderboard';
import type { ChangeEvent } from '@/lib/domain/benchmarks/delta/change-event';
import { readTable } from '@/lib/formats/tables/read-table';
import { onEachDatabase, type Person } from '@/lib/testing/test-app';
import {
  eventsItem,
  asJsonLines,
  releaseAll,
  uploadRun,
  whenScored,
  type Board,
} from '@/lib/testing/test-runs';
import { addTextCases } from '@/lib/testing/text-cases';
import { deltaBenchmark } from './delta';
import { releaseUnits } from './release-units';
import { createRun, putPredictions, scoreRun } from './run-store';

const ASCITES: ChangeEvent = { type: 'NEW', text: 'ascites' };
const EFFUSION: ChangeEvent = { type: 'INCREASED', text: 'left pleural effusion' };
const WRONG_SIDE: ChangeEvent = { type: 'INCREASED', text: 'right pleural effusion' };
const rows = (events: Record<string, ChangeEvent[]>): string =>
  asJsonLines(Object.entries(events).map(([patient_id, own]) => ({ patient_id, events: own })));

onEachDatabase((installation) => {
  let pi: Person;
  let board: Board;
  let studyId: string;
  beforeAll(async () => {
    studyId = await installation.study();
    pi = await installation.member(studyId, 'pi');
    const items = [1, 2, 3, 4].map(() => [eventsItem(ASCITES, EFFUSION)]);
    await addTextCases(installation.app.prisma, studyId, items);
    board = await releaseAll(pi, studyId, 'delta');
  });

  test('scores a file, lists what is missing and unknown, and drills down from the worst', async () => {
    const file = rows({
      P0001: [ASCITES, EFFUSION],
      P0002: [ASCITES, WRONG_SIDE],
      P0003: [],
      P0099: [ASCITES],
    });
    const { id: runId, result, provenance } = await uploadRun(pi, board, file);
    expect(result).toMatchObject({
      sums: { tp: 3, fp: 1, fn: 5 },
      statistics: { changeF1: { estimate: 0.5, n: 4 }, rougeL: { estimate: null } },
      counts: { predictions: 4, patients: 4, missing: 1, failed: 0 },
    });
    expect(result!.groups.find(({ name }) => name === 'NEW')!.statistics.missingRate.estimate).toBe(0.5);
    expect(provenance).toMatchObject({ unknown: 1, unknownIds: ['P0099'], facts: { names: 'pseudonyms' } });

    const list = async (more: object) =>
      (await pi.call(leaderboardApi.units, { studyId, runId, ...more })).units;
    expect((await list({})).map(({ patient, score }) => [patient, score])).toEqual([
      ['P0003', 0],
      ['P0004', 0],
      ['P0002', 0.5],
      ['P0001', 1],
    ]);
    expect(await list({ show: 'missing' })).toMatchObject([{ patient: 'P0004', prediction: null }]);
    expect(await list({ show: 'failed' })).toEqual([]);
    expect(await list({ group: 'Change type: STABLE' })).toEqual([]);
    expect((await list({ order: 'best' }))[1].detail).toMatchObject({
      missed: [EFFUSION],
      invented: [WRONG_SIDE],
    });
  });

  test("joins the source's names, can leave out what is missing, and compares on what both runs have", async () => {
    const part = await uploadRun(pi, board, rows({ valid_1: [ASCITES], valid_2: [ASCITES] }), {
      missing: 'leftOut',
    });
    expect(part).toMatchObject({ provenance: { unitsInRelease: 4 }, result: { sums: { tp: 2, fn: 2 } } });
    const whole = await uploadRun(
      pi,
      board,
      rows({ P0001: [ASCITES, EFFUSION], P0002: [ASCITES, EFFUSION] }),
    );
    const { units, metrics } = await pi.call(leaderboardApi.compare, {
      studyId,
      runId: whole.id,
      otherId: part.id,
    });
    expect(units).toBe(2);
    expect(metrics[0]).toMatchObject({
      first: 1,
      second: 2 / 3,
      difference: { estimate: expect.closeTo(1 / 3) },
    });
  });

  test('takes another reconstruction for the same scan, and never a swapped pair for its case', async () => {
    const pairs = [
      ['valid_1_a_2', 'valid_1_b_1'],
      ['valid_2_b_1', 'valid_2_a_1'],
    ];
    const file = asJsonLines(
      pairs.map(([a, b]) => ({
        VolumeName_A: `${a}.nii.gz`,
        VolumeName_B: `${b}.nii.gz`,
        events: [ASCITES],
      })),
    );
    expect(await uploadRun(pi, board, file)).toMatchObject({
      provenance: { unknown: 1 },
      result: { sums: { tp: 1 } },
    });
  });

  test.each([
    [rows({ nobody: [] }), /none of its ids, such as "nobody", is in this release/],
    ['patient_id,score\nP0001,1', /it needs a column events/],
    ['patient_id,text\nP0001,New ascites.\nP0001,No change.', /"P0001" is also in row 2/],
  ])('refuses %j, and keeps no run', async (file, message) => {
    const count = () => installation.app.prisma.run.count({ where: { studyId } });
    const before = await count();
    await expect(uploadRun(pi, board, file, { fileName: 'p.txt' })).rejects.toThrow(message);
    expect(await count()).toBe(before);
  });

  test("a job's run tells a failed call from a missing one, and a judgement goes with its prediction", async () => {
    const { app } = installation;
    const release = await releaseUnits(app.prisma, deltaBenchmark, board);
    const [first, second] = release.units.map(({ id }) => id);
    const runId = await createRun(app, null, {
      benchmark: 'delta',
      release,
      model: 'A job',
      source: 'job',
      description: '',
    });
    const answer = async (events: ChangeEvent[]) => {
      await putPredictions(app.prisma, runId, [
        { unitId: first, value: { events, report: null } },
        { unitId: second, value: null, failure: 'It timed out.\0' },
      ]);
      await scoreRun(app, runId);
      return (await whenScored(pi, studyId, runId)).result;
    };
    expect(await answer([ASCITES])).toMatchObject({ sums: { tp: 1 }, counts: { missing: 2, failed: 1 } });
    const list = async (show: 'all' | 'failed' | 'missing') =>
      (await pi.call(leaderboardApi.units, { studyId, runId, show, order: 'release' })).units;
    expect(await list('failed')).toMatchObject([{ unitId: second, failure: 'It timed out.' }]);
    expect(await list('missing')).toHaveLength(2);

    const [{ predictionId }] = await list('all');
    await pi.call(leaderboardApi.judge, { studyId, runId, predictionId, value: 0.5 });
    expect(await answer([ASCITES])).toMatchObject({ counts: { judged: 1 } });
    expect(await answer([ASCITES, EFFUSION])).toMatchObject({ sums: { tp: 2 }, counts: { judged: 0 } });
  });

  test('copies a run to a later release, exports the table with names as text, and removes a run', async () => {
    const run = await uploadRun(pi, board, rows({ P0001: [ASCITES, EFFUSION] }), { model: '=1+1' });
    await addTextCases(installation.app.prisma, studyId, [[eventsItem(ASCITES)]]);
    const later = await releaseAll(pi, studyId, 'delta');
    const { runId } = await pi.call(leaderboardApi.scoreAgain, { ...later, runId: run.id });
    expect((await whenScored(pi, studyId, runId)).result).toMatchObject({ sums: { tp: 2, fn: 7 } });
    await expect(pi.call(leaderboardApi.compare, { studyId, runId, otherId: run.id })).rejects.toThrow(
      /one release/,
    );

    const csv = await (await pi.call(leaderboardApi.exportCsv, later)).arrayBuffer();
    expect(Buffer.from(csv).toString()).toContain(`"'=1+1"`);
    const [{ cells }] = (await readTable(new Uint8Array(csv), 'table.csv')).rows;
    expect(cells).toMatchObject({
      model: '=1+1',
      metric: 'changeF1',
      estimate: String(4 / 11),
      missing: '4',
    });

    await pi.call(leaderboardApi.remove, { studyId, runId });
    expect((await pi.call(leaderboardApi.get, { studyId })).runs.map(({ id }) => id)).not.toContain(runId);
  });
});
