import { expect, test } from 'vitest';
import { adjudicationApi } from '@/lib/contracts/adjudication';
import { curationApi } from '@/lib/contracts/curation';
import { leaderboardApi } from '@/lib/contracts/leaderboard';
import { readingApi } from '@/lib/contracts/reading';
import { resultsApi } from '@/lib/contracts/results';
import { tumorApi } from '@/lib/contracts/tumorvqa';
import type { TumorForm } from '@/lib/domain/benchmarks/tumorvqa/question';
import { measureMasks } from '@/lib/domain/masks/measure';
import { writeNifti } from '@/lib/formats/scans/nifti/write-nifti';
import { numberedPhantom } from '@/lib/testing/cohort-files';
import { maskPhantom } from '@/lib/testing/mask-phantom';
import { onEachDatabase } from '@/lib/testing/test-app';
import { CohortImport } from '@/lib/testing/test-cohort';
import { answer, exported, jsonLines, makeRelease, verdict } from '@/lib/testing/test-curation';
import { freeze } from '@/lib/testing/test-protocol';
import { editOf, finishRead, openRead } from '@/lib/testing/test-reads';
import { releaseAll, uploadRun, whenScored } from '@/lib/testing/test-runs';
import { deriveQuestions, importQuestionFile, tumorStudy } from '@/lib/testing/test-tumor';
import { wholeAbdomen } from '@/lib/testing/tumor-phantoms';
import { RELEASED_CSV, RELEASED_JSON, RESULT_FILE } from '@/lib/testing/tumor-release';
import { addMasks } from '../masks/mask-sets';

const said = (form: TumorForm, ...answers: string[]) =>
  answers.map((text) => ({ kind: 'tumorvqa' as const, form, answer: text }));

onEachDatabase((installation) => {
  test('derived answers go stale with their masks and thresholds, and only those that change are replaced', async () => {
    const { studyId, scanId, pi } = await tumorStudy(installation, {
      levels: ['recognition', 'measurement'],
      perSubtype: null,
    });
    const listed = async (show: 'all' | 'stale' = 'all') =>
      (await pi.call(tumorApi.questions, { studyId, show })).questions;
    const named = async (show: 'all' | 'stale') =>
      (await listed(show)).map(({ content, derivation }) => `${content.subtype}: ${derivation?.subject}`);
    const first = await listed();
    await deriveQuestions(pi, studyId, { levels: ['recognition', 'measurement'], perSubtype: null });
    expect(await listed()).toEqual(first);

    const reader = await installation.member(studyId, 'physician');
    const read = await openRead(reader, studyId);
    expect(JSON.stringify(read)).not.toMatch(/reasoning|trace|letters|dr_/);
    await finishRead(reader, read.id, 4);

    const phantom = wholeAbdomen();
    phantom.structures.find(({ name }) => name === 'kidney_cyst')!.shapes = [];
    const { volume, masks } = maskPhantom(phantom);
    const corrected = {
      blobHash: 'corrected',
      measurements: measureMasks(volume, masks),
      warnings: [],
      changedLabels: ['Renal cyst'],
    };
    await installation.app.prisma.$transaction((tx) =>
      addMasks(tx, {
        ...corrected,
        studyId,
        scanId,
        kind: 'reference',
        origin: 'correction',
        authorId: null,
      }),
    );
    const stale = await named('stale');
    expect(stale).toEqual(
      expect.arrayContaining(['kidney cyst existence: kidney_cyst', 'organ HU measurement: kidney_left']),
    );
    expect(stale.filter((name) => !name.includes('kidney'))).toEqual([]);
    expect((await makeRelease(pi, studyId, true)).counts.tumorvqa?.outdated).toBe(stale.length);

    await deriveQuestions(pi, studyId);
    const now = await listed();
    const about = (questions: typeof now, subtype: string) =>
      questions.find(({ content }) => content.subtype === subtype)!;
    expect(await listed('stale')).toEqual([]);
    expect([first, now].map((questions) => about(questions, 'kidney cyst existence').answer)).toEqual([
      'Yes',
      'No',
    ]);
    expect(about(now, 'kidney cyst existence').id).not.toBe(about(first, 'kidney cyst existence').id);
    expect(about(now, 'kidney tumor existence')).toEqual(about(first, 'kidney tumor existence'));
    expect(await named('all')).not.toContain('lesion volume measurement: kidney_cyst');
    expect((await openRead(reader, studyId)).items.map(({ content }) => content)).toEqual(
      read.items.map(({ content }) => content),
    );
    const later = await installation.member(studyId, 'physician');
    expect((await openRead(later, studyId)).items).toHaveLength(now.length);

    const setThresholds = (value: number) =>
      pi.call(tumorApi.setThresholds, { studyId, thresholds: { spleenEnlargedCm3: { value, source: '' } } });
    await expect(setThresholds(600)).rejects.toThrow(/must be higher/);
    expect(await setThresholds(10)).toEqual({ madeStale: 1 });
    const lines = async (endpoint: typeof tumorApi.exportQuestions) =>
      jsonLines(await (await pi.call(endpoint, { studyId })).text());
    expect(await lines(tumorApi.exportTraces)).toHaveLength(now.length - 1);
    await deriveQuestions(pi, studyId);
    expect((await lines(tumorApi.exportQuestions)).at(-1)).toMatchObject({
      image_id: 'P0001_b_1',
      question_subtype: 'splenomegaly detection',
      answer: 'Yes',
    });
  });

  test('released questions are flagged, curated, answered, adjudicated, frozen and scored', async () => {
    const studyId = await installation.study();
    const pi = await installation.member(studyId, 'pi');
    expect(await importQuestionFile(pi, studyId, RELEASED_JSON, { unknownImages: 'skip' })).toMatchObject({
      added: 0,
      skipped: 7,
    });
    expect(await importQuestionFile(pi, studyId, RELEASED_JSON)).toMatchObject({
      added: 7,
      casesAdded: 2,
      flagged: 6,
    });
    expect(await importQuestionFile(pi, studyId, RELEASED_JSON.replace('1250,', '1251,'))).toMatchObject({
      added: 0,
      known: 6,
      differing: 1,
      casesAdded: 0,
    });
    expect(await importQuestionFile(pi, studyId, RELEASED_CSV)).toMatchObject({
      added: 1,
      skipped: 1,
      notes: [expect.stringContaining('Row 3')],
    });

    const annotator = await installation.member(studyId, 'annotator');
    const flagsOf = async (place: number) =>
      (
        await annotator.call(curationApi.notes, {
          assignmentId: (await openRead(annotator, studyId, place)).id,
        })
      ).notes.map(({ flags }) => flags.map(({ flag }) => flag).join());
    expect([await flagsOf(0), await flagsOf(1)]).toEqual([
      ['contradiction', 'contradiction', 'contradiction,impossible'],
      ['faultyOptions', '', 'impossible', 'faultyOptions'],
    ]);
    const edit = (question: string, text: string) => verdict('edited', { question, answer: text });
    await answer(annotator, studyId, 0, [
      edit('Is there a lesion in the kidney?', 'Yes'),
      verdict('accepted'),
      edit('How wide is it in cm?', '4.2'),
    ]);

    const [one, two] = [
      await installation.member(studyId, 'physician'),
      await installation.member(studyId, 'physician'),
    ];
    const read = await openRead(one, studyId);
    await expect(
      one.call(readingApi.save, editOf(read, read.items[0], said('choice', 'Perhaps')[0])),
    ).rejects.toThrow(/not one of the options/);
    await answer(one, studyId, 0, said('choice', 'Yes', 'Yes', '4.2'));
    await answer(two, studyId, 0, said('choice', 'Yes', 'No', '4.2'));
    const adjudicator = await installation.member(studyId, 'adjudicator');
    const { id: caseId } = (await pi.call(tumorApi.questions, { studyId })).case!;
    const { items: disputes } = await adjudicator.call(adjudicationApi.case, { studyId, caseId });
    const [{ itemId, seen }, ...others] = disputes.filter(({ state }) => state === 'disputed');
    expect(others).toEqual([]);
    await adjudicator.call(adjudicationApi.decide, {
      studyId,
      caseId,
      itemId,
      role: 'physician',
      seen,
      value: said('choice', 'No')[0],
    });
    expect(JSON.stringify(await pi.call(resultsApi.results, { studyId }))).toContain(
      'DeepTumorVQA: yes or no',
    );

    const board = await releaseAll(pi, studyId, 'tumorvqa');
    const files = await exported(pi, { studyId, releaseId: board.releaseId, names: 'source' });
    expect(jsonLines(files['deeptumorvqa/test_qa.jsonl']).slice(0, 4)).toMatchObject([
      { qid: 'bench_00001', image_id: 'BDMAP_00000001', answer: 'Yes', correct_option: 'A' },
      { answer: 'No', correct_option: 'B' },
      { mc_question: 'How wide is it in cm? A: 4.2 B: 50.1 C: 20.3 D: 70.2', correct_option: 'A' },
      { correct_option: 'A,B', organ: 'pancreas,spleen' },
    ]);
    const run = await uploadRun(pi, board, RESULT_FILE, { missing: 'leftOut' });
    expect(run.result?.statistics).toMatchObject({
      accuracy: { estimate: 5 / 6 },
      recognition: { estimate: 0.5 },
    });
    expect(run.result?.groups.filter(({ dimension }) => dimension === 'Subtype')).toHaveLength(6);
  });

  test('an AbdomenAtlas scan and its questions join, whichever comes first', async () => {
    const studyId = await installation.study();
    const pi = await installation.member(studyId, 'pi');
    const scan = (n: number) => ({ [`atlas/BDMAP_0000000${n}/ct.nii`]: writeNifti(numberedPhantom(n)) });
    await importQuestionFile(pi, studyId, RELEASED_CSV);
    const begun = await CohortImport.begin(installation, studyId, { ...scan(1), ...scan(3) });
    await begun.setOptions({ singles: true });
    await begun.commit();
    expect(await importQuestionFile(pi, studyId, RELEASED_JSON)).toMatchObject({ added: 7, casesAdded: 1 });
    const cases = await installation.app.prisma.case.findMany({
      where: { studyId },
      orderBy: { number: 'asc' },
      include: { items: true },
    });
    expect(cases.map(({ followupId, items }) => [followupId !== null, items.length])).toEqual([
      [true, 1],
      [true, 3],
      [false, 4],
    ]);
  });

  test('a free-text baseline gets no options, and makes a row for each seniority', async () => {
    const studyId = await installation.study();
    const pi = await installation.member(studyId, 'pi');
    await importQuestionFile(pi, studyId, RELEASED_CSV);
    await freeze(pi, studyId, { template: 'humanBaseline', needsScans: false }, { tumorForm: 'free' });
    for (const [seniority, typed] of [
      ['resident', '2'],
      ['attending', '3,0'],
    ] as const) {
      const reader = await installation.member(studyId, 'physician');
      await installation.app.prisma.user.update({ where: { id: reader.id }, data: { seniority } });
      const { nextAssignmentId } = await reader.call(readingApi.claim, { studyId });
      const read = await reader.call(readingApi.assignment, { assignmentId: nextAssignmentId! });
      expect(read.items[0].content).toMatchObject({
        question: 'How many liver lesions are there?',
        options: [],
      });
      await answer(reader, studyId, 0, said('free', typed));
    }
    const { runIds } = await pi.call(leaderboardApi.scoreReaders, await releaseAll(pi, studyId, 'tumorvqa'));
    const runs = await Promise.all(runIds.map((runId) => whenScored(pi, studyId, runId)));
    expect(
      runs.map(({ model, result }) => `${model} ${result?.statistics.free.estimate?.toFixed(2)}`).sort(),
    ).toEqual([expect.stringMatching(/Attending.* 1.00/), expect.stringMatching(/Resident.* 0.67/)]);
  });
});
