import { expect, test } from 'vitest';
import { judgingApi } from '@/lib/contracts/judging';
import { leaderboardApi } from '@/lib/contracts/leaderboard';
import { peopleApi } from '@/lib/contracts/people';
import { readingApi } from '@/lib/contracts/reading';
import { SUBTYPES } from '@/lib/domain/benchmarks/tumorvqa/subtypes';
import type { NewItem } from '@/lib/domain/study/item';
import { onEachDatabase } from '@/lib/testing/test-app';
import { freeze } from '@/lib/testing/test-protocol';
import { editOf, openRead } from '@/lib/testing/test-reads';
import { asJsonLines, releaseAll, uploadRun, whenScored } from '@/lib/testing/test-runs';
import { addTextCases } from '@/lib/testing/text-cases';

const SUBTYPE = 'liver lesion existence';
const question = (qid: string): NewItem => ({
  content: {
    kind: 'tumorvqa',
    timepoint: 'followup',
    question: `Is there a lesion (${qid})?`,
    subtype: SUBTYPE,
    ...SUBTYPES[SUBTYPE],
    options: ['Yes', 'No'],
  },
  referenceAnswer: 'Yes',
  detail: {
    kind: 'tumorvqa',
    format: 1,
    qid,
    key: { letters: ['A'], answer: 'Yes' },
    organs: ['liver'],
    lesion: null,
    requiresTools: [],
    scan: {},
    derivation: null,
  },
});

onEachDatabase((installation) => {
  test('readers get rows by seniority, and judge a mixed sample without their own answers or any name', async () => {
    const studyId = await installation.study();
    const pi = await installation.member(studyId, 'pi');
    const readers = [];
    for (const seniority of ['resident', 'resident', 'attending', 'attending'] as const) {
      const reader = await installation.member(studyId, 'physician');
      await pi.call(peopleApi.setExperience, {
        studyId,
        userId: reader.id,
        seniority,
        specialty: null,
        experienceYears: null,
      });
      readers.push(reader);
    }
    await addTextCases(installation.app.prisma, studyId, [[question('q1'), question('q2')]]);
    await freeze(pi, studyId, { template: 'humanBaseline', needsScans: false, readersPerCase: null });
    const board = await releaseAll(pi, studyId, 'tumorvqa');
    await expect(pi.call(leaderboardApi.scoreReaders, board)).rejects.toThrow(/No physician has submitted/);

    // The last reader answers, and does not submit.
    const given = [
      ['Yes', 'No'],
      ['No', 'No'],
      ['Yes', 'Yes'],
      ['No', 'No'],
    ];
    for (const [at, reader] of readers.entries()) {
      const read = await openRead(reader, studyId);
      for (const [place, item] of read.items.entries())
        await reader.call(
          readingApi.save,
          editOf(read, item, { kind: 'tumorvqa', form: 'choice', answer: given[at][place] }),
        );
      if (at < 3) await reader.call(readingApi.submit, { assignmentId: read.id });
    }
    async function scoreReaders() {
      const { runIds } = await pi.call(leaderboardApi.scoreReaders, board);
      const runs = await Promise.all(runIds.map((runId) => whenScored(pi, studyId, runId)));
      return runs.sort((a, b) => a.model.localeCompare(b.model));
    }
    const accuracy = ({ result }: Awaited<ReturnType<typeof whenScored>>) =>
      result!.statistics[result!.metrics[0].key].estimate;
    const rows = await scoreReaders();
    expect(rows.map((run) => [run.model, run.result!.counts.predictions, accuracy(run)])).toEqual([
      ['Readers: Attending or consultant', 2, 1],
      ['Readers: Resident', 4, 0.25],
    ]);

    const file = asJsonLines(['q1', 'q2'].map((qid) => ({ qid, raw_output: 'B' })));
    const run = await uploadRun(pi, board, file, { model: 'Secret model' });
    for (const { id: runId } of [run, rows[0]])
      expect(await pi.call(leaderboardApi.sendToRating, { studyId, runId, size: 1 })).toEqual({
        added: 1,
        already: 0,
      });
    const [resident, , attending, unfinished] = readers;
    expect(await attending.call(judgingApi.progress, { studyId })).toEqual({ left: 1, done: 0 });
    await expect(unfinished.call(judgingApi.next, { studyId })).rejects.toThrow(/until you have submitted/);

    const asked = new Set<string>();
    for (const left of [2, 1]) {
      const shown = await resident.call(judgingApi.next, { studyId });
      expect(shown.left).toBe(left);
      expect(JSON.stringify(shown)).not.toMatch(new RegExp(`Secret|Readers|${run.id}|score`));
      const { predictionId, parts } = shown.next!;
      asked.add(parts[0].question);
      await expect(resident.call(judgingApi.save, { studyId, predictionId, values: {} })).rejects.toThrow(
        /one of the scores/,
      );
      await resident.call(judgingApi.save, { studyId, predictionId, values: { '': 1 } });
    }
    expect(asked.size).toBe(1);
    expect([accuracy(run), accuracy(await whenScored(pi, studyId, run.id))]).toEqual([0, 0.5]);

    // Scoring the readers again keeps what was judged.
    expect((await scoreReaders())[0].result!.counts.judged).toBe(1);
    expect(await resident.call(judgingApi.next, { studyId })).toEqual({ left: 0, done: 2, next: null });
    expect((await pi.call(leaderboardApi.get, { studyId })).runs).toHaveLength(3);
  });
});
