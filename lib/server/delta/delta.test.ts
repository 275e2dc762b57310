import { randomUUID } from 'node:crypto';
import { decode } from 'fast-png';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { adjudicationApi } from '@/lib/contracts/adjudication';
import { deltaApi } from '@/lib/contracts/delta';
import { leaderboardApi } from '@/lib/contracts/leaderboard';
import { lexiconApi } from '@/lib/contracts/lexicon';
import { modelEndpointsApi } from '@/lib/contracts/model-endpoints';
import { readingApi } from '@/lib/contracts/reading';
import { textJobsApi } from '@/lib/contracts/text-jobs';
import { DELTA_RUBRIC } from '@/lib/domain/benchmarks/delta/rubric';
import { withEdits } from '@/lib/domain/lexicon/edits';
import type { NewItem } from '@/lib/domain/study/item';
import type { ValueOf } from '@/lib/domain/study/response';
import { StandInModel, type Answer, type Call } from '@/lib/testing/stand-in-model';
import { onEachDatabase, type Person } from '@/lib/testing/test-app';
import { answer, exported, jsonLines, makeRelease } from '@/lib/testing/test-curation';
import { freeze } from '@/lib/testing/test-protocol';
import { importFiles, openRead, phantomPair } from '@/lib/testing/test-reads';
import { releaseAll, whenScored } from '@/lib/testing/test-runs';
import { endedJob, runTextJob } from '@/lib/testing/test-text-jobs';
import { addTextCases } from '@/lib/testing/text-cases';

const SOURCES = {
  baseline: 'A 6 mm nodule in the right upper lobe. No pleural effusion. A 9 mm tracheocele.',
  followup: 'The right upper lobe nodule measures 11 mm. Left pleural effusion. A 15 mm tracheocele.',
};
const reportItem = (findings: string): NewItem => ({
  content: { kind: 'report', findings, impression: 'Changed.' },
  referenceAnswer: null,
});

const visit = (reader: Person, assignmentId: string) =>
  reader.call(readingApi.reportVisit, { assignmentId, visitId: randomUUID(), seconds: 0 });

function fluent({ instructions }: Call): Answer {
  const sentence = { sources: ['A1', 'B1'], text: 'The nodule has grown.' };
  if (instructions.startsWith('Write a difference'))
    return { json: { findings: [sentence], impression: [sentence] } };
  if (instructions.startsWith('List'))
    return { json: { events: [{ sentence: 'S1', type: 'NEW', text: 'ascites' }] } };
  return { json: { findings: 'New left pleural effusion.', impression: '' } };
}

onEachDatabase((installation) => {
  let standIn: StandInModel;
  let endpointId: string;
  beforeAll(async () => {
    standIn = await StandInModel.start(fluent);
    endpointId = (
      await installation.operator.call(modelEndpointsApi.add, { ...standIn.settings, name: randomUUID() })
    ).id;
  });
  afterAll(() => standIn.close());

  async function studyWith(itemsByCase: NewItem[][]) {
    const { prisma } = installation.app;
    const studyId = await installation.study();
    const pi = await installation.member(studyId, 'pi');
    const caseIds = await addTextCases(prisma, studyId, itemsByCase);
    await prisma.sourceReport.createMany({
      data: caseIds.flatMap((caseId) =>
        (['baseline', 'followup'] as const).map((timepoint) => ({
          caseId,
          timepoint,
          findings: SOURCES[timepoint],
          impression: '',
        })),
      ),
    });
    const run = (task: string, engine: string | null = null, more = {}) =>
      runTextJob(pi, { studyId, task, endpointId: engine, ...more });
    const caseAt = async (number: number) => (await pi.call(deltaApi.case, { studyId, number })).case!;
    return { studyId, pi, caseIds, run, caseAt };
  }

  test('an engine fills in only what is missing, and only drafts that nobody has seen can be made again', async () => {
    const { studyId, pi, run, caseAt } = await studyWith([[], [], [reportItem('Ascites has resolved.')]]);
    expect(await run('delta-synthesis', endpointId)).toMatchObject({
      units: { done: 2 },
      usage: { calls: 2 },
    });
    await run('delta-events');
    expect((await caseAt(1)).report).toMatchObject({
      text: { findings: 'The nodule has grown.' },
      madeBy: { model: 'stand-in' },
    });
    expect(await caseAt(3)).toMatchObject({
      report: { text: { findings: 'Ascites has resolved.' }, madeBy: null },
      events: {
        list: [{ type: 'RESOLVED', text: 'ascites' }],
        trace: { events: [{ span: { start: 0, end: 21 } }] },
      },
    });

    const reader = await installation.member(studyId, 'physician');
    await visit(reader, (await openRead(reader, studyId, 0)).id);
    expect((await pi.call(deltaApi.progress, { studyId })).drafts).toEqual({ report: 1, events: 2 });
    expect(await pi.call(deltaApi.discard, { studyId, kind: 'report' })).toEqual({ discarded: 1 });
    expect(await caseAt(2)).toMatchObject({ report: null, events: null });
    expect(await run('delta-synthesis', endpointId)).toMatchObject({
      units: { done: 1 },
      usage: { calls: 0, cachedCalls: 1 },
    });
    await pi.call(deltaApi.discard, { studyId, kind: 'report' });

    const { lexicon } = await pi.call(lexiconApi.get, { studyId });
    const added = { section: 'findings', name: 'tracheocele', value: { kindOf: 'cyst' } } as const;
    const saving = { studyId, follows: 0, lexicon: withEdits(lexicon, [added]), note: '' };
    await pi.call(lexiconApi.save, saving);
    await expect(pi.call(lexiconApi.save, saving)).rejects.toThrow('another version');
    const saved = await pi.call(lexiconApi.get, { studyId });
    expect(Object.keys(saved.lexicon.attributes.severity)).toEqual(Object.keys(lexicon.attributes.severity));
    await run('delta-synthesis');
    const { report } = await caseAt(2);
    expect(report?.text.findings).toContain('Tracheocele has increased from 9 mm to 15 mm.');
    expect(report?.madeBy).toMatchObject({
      engine: 'built-in',
      lexicon: { version: saved.versions[0].label },
    });
    expect((await caseAt(1)).report?.madeBy?.model).toBe('stand-in');
  });

  test('a physician’s edit is adjudicated, released and exported, and a read without one means what it did', async () => {
    const given = 'New left effusion.';
    const { studyId, pi, caseIds, run, caseAt } = await studyWith([[reportItem(given)], [reportItem(given)]]);
    const readers = [
      await installation.member(studyId, 'physician'),
      await installation.member(studyId, 'physician'),
    ];
    const adjudicator = await installation.member(studyId, 'adjudicator');
    const rubric = DELTA_RUBRIC.filter(({ about }) => about === 'report');
    const ratings = Object.fromEntries(rubric.map(({ key, scale }) => [key, scale === 'likert' && 2]));
    const unfit: ValueOf<'report'> = { kind: 'report', ratings, comment: '' };
    const edited = { findings: 'New right effusion.', impression: 'Changed.' };
    await answer(readers[0], studyId, 0, [{ ...unfit, edited }]);
    await answer(readers[1], studyId, 0, [unfit]);
    for (const reader of readers) await answer(reader, studyId, 1, [unfit]);

    await run('delta-events');
    const inCase = { studyId, caseId: caseIds[0] };
    const [dispute] = (await adjudicator.call(adjudicationApi.case, inCase)).items;
    expect(dispute.state).toBe('disputed');
    await adjudicator.call(adjudicationApi.decide, {
      ...inCase,
      ...dispute,
      value: { ...unfit, edited },
      note: '',
    });
    const files = await exported(pi, { studyId, releaseId: (await makeRelease(pi, studyId)).id });
    expect(jsonLines(files['ct-deltabench/reports.jsonl'])).toMatchObject([{ Findings_EN: edited.findings }]);
    expect(jsonLines(files['provenance/reports.jsonl'])).toMatchObject([
      { standing: 'reviewed', original: { content: { findings: given } } },
      { standing: 'rejected', original: null },
    ]);

    // The events were extracted before the edit was settled, and name the wrong side.
    await pi.call(deltaApi.discard, { studyId, kind: 'events' });
    await run('delta-events');
    expect((await caseAt(1)).events?.list).toEqual([{ type: 'NEW', text: 'right effusion' }]);
  });

  test('the cross-check’s flags reach a physician only where the protocol says so, and name no model', async () => {
    const direct: NewItem = {
      content: {
        kind: 'events',
        events: [
          { type: 'DECREASED', text: 'right upper lobe nodule' },
          { type: 'NEW', text: 'left pleural effusion' },
        ],
      },
      referenceAnswer: null,
      source: 'Model Seven',
    };
    const { studyId, pi, run, caseAt } = await studyWith([[direct], [direct], [direct]]);
    await run('delta-synthesis');
    await run('delta-events');
    const [{ source }] = (await pi.call(deltaApi.readings, { studyId })).readings;
    const options = { twoStage: { from: 'reports' }, direct: source };
    await run('delta-cross-check', null, { options });
    expect((await caseAt(1)).crossCheck?.rows.map(({ flags }) => flags)).toEqual([
      ['They disagree on the change.'],
      [],
    ]);

    const readUnder = async (design: object, protocol: object) => {
      const reader = await installation.member(studyId, 'physician');
      await freeze(pi, studyId, { readersPerCase: null, planted: 0, repeats: 0, ...design }, protocol);
      const { nextAssignmentId } = await reader.call(readingApi.claim, { studyId });
      await visit(reader, nextAssignmentId!);
      return reader.call(readingApi.assignment, { assignmentId: nextAssignmentId! });
    };
    expect(JSON.stringify(await readUnder({}, {}))).not.toContain('attention');
    const read = await readUnder({}, { crossCheck: 'on' });
    expect(read.items[1].attention?.flags.flat()).toEqual(['An automatic reading says decreased.']);
    expect(JSON.stringify(read)).not.toContain('Seven');
    expect(await run('delta-cross-check', null, { options })).toMatchObject({ units: { done: 2 } });
    expect(JSON.stringify(await readUnder({ sources: 'all' }, { crossCheck: 'on' }))).not.toContain(
      'attention',
    );
  });

  test('a vision-language model is run in both modes, and a failed call is failed in its run', async () => {
    const studyId = await installation.study();
    const pi = await installation.member(studyId, 'pi');
    await importFiles(pi, studyId, phantomPair(1));
    const board = await releaseAll(pi, studyId, 'delta');
    async function runOf(task: string, subject: string, options = {}) {
      standIn.calls.length = 0;
      await runTextJob(pi, { studyId, task, subject, endpointId, options });
      const runs = (await pi.call(leaderboardApi.get, { studyId })).runs.sort((a, b) =>
        b.createdAt.localeCompare(a.createdAt),
      );
      return whenScored(pi, studyId, runs[0].id);
    }
    const zeroShot = (mode: string, slices: number) =>
      runOf('delta-zero-shot', board.releaseId, { mode, slices, window: 'lung' });
    const images = () =>
      standIn.calls.map(({ body }) => JSON.stringify(body).match(/(?<=base64,)[^"]+/g) ?? []);

    const direct = await zeroShot('direct', 3);
    expect(direct).toMatchObject({
      model: 'stand-in, direct',
      result: { counts: { missing: 0, failed: 0 } },
    });
    expect(images().map(({ length }) => length)).toEqual([6]);
    const { width, height } = decode(Buffer.from(images()[0][0]!, 'base64'));
    expect(Math.max(width, height)).toBe(512);

    await zeroShot('twoStage', 2);
    expect(
      images()
        .map(({ length }) => length)
        .at(-1),
    ).toBe(0);
    expect(standIn.calls.at(-1)?.data).toEqual({
      baseline: { A1: 'New left pleural effusion.' },
      followup: { B1: 'New left pleural effusion.' },
    });

    const extracted = await runOf('delta-run-events', direct.id);
    const [unit] = (await pi.call(leaderboardApi.units, { studyId, runId: extracted.id })).units;
    expect(unit.prediction).toMatchObject({ events: [{ type: 'NEW', text: 'ascites' }] });

    standIn.script.push({ status: 400, message: 'Too many images.' });
    const failed = await zeroShot('direct', 4);
    expect(failed.result?.counts).toMatchObject({ failed: 1 });
    expect((await runOf('delta-run-events', failed.id)).result?.counts).toEqual(failed.result?.counts);

    standIn.script.push({ status: 401 });
    const ofTask = { studyId, task: 'delta-zero-shot', subject: board.releaseId };
    const [{ id: jobId }] = (await pi.call(textJobsApi.list, ofTask)).jobs;
    await pi.call(textJobsApi.resume, { studyId, jobId });
    expect((await pi.call(leaderboardApi.run, { studyId, runId: failed.id })).state).toBe('collecting');
    await endedJob(pi, ofTask);
    await pi.call(textJobsApi.resume, { studyId, jobId });
    expect((await whenScored(pi, studyId, failed.id)).result?.counts).toMatchObject({
      failed: 0,
      missing: 0,
    });
  });
});
