import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { adjudicationApi } from '@/lib/contracts/adjudication';
import { FINEBENCH_TASKS, fineBenchApi } from '@/lib/contracts/finebench';
import { leaderboardApi } from '@/lib/contracts/leaderboard';
import { modelEndpointsApi } from '@/lib/contracts/model-endpoints';
import { readingApi } from '@/lib/contracts/reading';
import type { FineBenchAnswer } from '@/lib/domain/benchmarks/finebench/answer';
import type { CandidateScore } from '@/lib/domain/benchmarks/finebench/candidate';
import type { SchemaEdit } from '@/lib/domain/benchmarks/finebench/schema-edits';
import { StandInModel } from '@/lib/testing/stand-in-model';
import { onEachDatabase, type Person } from '@/lib/testing/test-app';
import { answer, verdict } from '@/lib/testing/test-curation';
import { freeze } from '@/lib/testing/test-protocol';
import { editOf, openRead } from '@/lib/testing/test-reads';
import { asJsonLines, releaseAll, uploadRun, whenScored, type Board } from '@/lib/testing/test-runs';
import { runTextJob } from '@/lib/testing/test-text-jobs';
import { addTextCases } from '@/lib/testing/text-cases';

const REPORTS = [
  'A 10 mm spiculated nodule is seen in the right upper lobe.',
  'Mild emphysema.',
  'The lungs are clear.',
];
const PREDICTIONS = asJsonLines(
  ['A 1.2 cm spiculated nodule is in the left upper lobe.', 'Mild emphysema.', 'Ascites.'].map(
    (text, at) => ({
      VolumeName: `valid_${at + 1}_b_2.nii.gz`,
      text,
    }),
  ),
);

interface Asked {
  report: Record<string, string>;
  questions?: Record<string, string>;
}

/** It finds one thing in any report, and says yes to whatever it is asked. */
function reply({ questions }: Asked): object {
  if (questions)
    return Object.fromEntries(Object.keys(questions).map((key) => [key, { sentence: 'S1', answer: 'Yes' }]));
  const attributes = [
    { attribute: 'Location', value: 'RUL' },
    { attribute: 'diameter', value: '1 cm' },
    { attribute: 'texture', value: 'coarse' },
  ];
  return { findings: [{ sentence: 'S1', finding: 'Nodule', attributes }] };
}

onEachDatabase((installation) => {
  let pi: Person;
  let annotator: Person;
  let studyId: string;
  let standIn: StandInModel;
  let endpointId: string;
  let board: Board;
  beforeAll(async () => {
    const { prisma } = installation.app;
    studyId = await installation.study();
    [pi, annotator] = [
      await installation.member(studyId, 'pi'),
      await installation.member(studyId, 'annotator'),
    ];
    const caseIds = await addTextCases(prisma, studyId, [[], [], []]);
    await prisma.sourceReport.createMany({
      data: caseIds.map((caseId, at) => ({
        caseId,
        timepoint: 'followup',
        findings: REPORTS[at],
        impression: '',
      })),
    });
    standIn = await StandInModel.start(({ data }) => ({ json: reply(data as unknown as Asked) }));
    endpointId = (
      await installation.operator.call(modelEndpointsApi.add, { ...standIn.settings, name: randomUUID() })
    ).id;
  });
  afterAll(() => standIn.close());

  const run = (task: keyof typeof FINEBENCH_TASKS, more: object = {}) =>
    runTextJob(pi, { studyId, task: FINEBENCH_TASKS[task], endpointId: null, ...more });
  const edit = (basedOn: number, change: SchemaEdit | { action: 'restore'; version: number }) =>
    annotator.call(fineBenchApi.editSchema, { studyId, basedOn, edit: change });
  const currentIds = async () =>
    (
      await installation.app.prisma.item.findMany({
        where: { validity: 'current', case: { studyId } },
        orderBy: { id: 'asc' },
      })
    ).map(({ id }) => id);

  test('extracts facts, counts them, and finds their examples', async () => {
    expect(await run('facts')).toMatchObject({ units: { done: 3 } });
    await expect(run('facts', { options: { again: true } })).rejects.toThrow(/nothing left/);
    const { frequencies } = await annotator.call(fineBenchApi.frequencies, { studyId });
    expect(frequencies).toContainEqual({
      finding: 'lung nodule',
      attribute: 'margin',
      value: 'spiculated',
      reports: 1,
    });
    const { reports } = await annotator.call(fineBenchApi.reports, { studyId, keys: 'emphysema\tseverity' });
    expect(reports).toMatchObject([{ caseNumber: 2, report: { findings: REPORTS[1] } }]);
  });

  test('builds questions again after an edit, and keeps those that stay the same', async () => {
    await run('questions');
    const first = await currentIds();
    expect(first).toHaveLength(4 + 2 + 1);
    await edit(0, { action: 'remove', targets: [{ finding: 'lung nodule', attribute: 'margin' }] });
    await expect(edit(0, { action: 'restore', version: 0 })).rejects.toThrow(/changed the schema meanwhile/);
    expect(await pi.call(fineBenchApi.overview, { studyId })).toMatchObject({
      built: 0,
      versions: [{ version: 1, note: 'Removed lung nodule: margin' }],
    });
    await run('questions');
    const second = await currentIds();
    expect(first.filter((id) => !second.includes(id))).toHaveLength(1);
    await edit(1, { action: 'restore', version: 0 });
    await run('questions');
    expect(await currentIds()).toEqual(first);
  });

  test('scores a run in both directions, with the schema of its release, and counts an overruling', async () => {
    board = await releaseAll(pi, studyId, 'finebench');
    await edit(2, { action: 'remove', targets: [{ finding: 'ascites', attribute: null }] });
    const { id: runId, result } = await uploadRun(pi, board, PREDICTIONS);
    // The nodule earns 1 + 0 + 0.5 + 1 of 4. The normal report counts in precision alone.
    expect(result?.statistics).toMatchObject({
      score: { estimate: (0.625 + 1) / 2, n: 2 },
      precision: { estimate: expect.closeTo((0.625 + 1 + 0) / 3), n: 3 },
    });
    expect(result?.groups.find(({ name }) => name === 'size')?.statistics.perQuestion.estimate).toBe(0.5);

    const [{ predictionId, detail }] = (
      await pi.call(leaderboardApi.units, { studyId, runId, order: 'release' })
    ).units;
    const { part } = (detail as CandidateScore).answers[1];
    await pi.call(leaderboardApi.judge, { studyId, runId, predictionId, part, value: 1 });
    expect((await whenScored(pi, studyId, runId)).result?.statistics.score.estimate).toBe((0.875 + 1) / 2);
  });

  test('a language model answers as a run of its own, and is not shown the reference answers', async () => {
    const { id: subject } = await uploadRun(pi, board, PREDICTIONS);
    const job = await run('answers', { subject, endpointId, limit: 2 });
    const { result, provenance } = await whenScored(pi, studyId, job.id);
    expect(result?.statistics.score).toMatchObject({ estimate: (1 / 4 + 1 / 2) / 2, n: 2 });
    expect(provenance).toMatchObject({ source: 'job', unitsInRelease: 3 });
    const ofCandidate = standIn.calls
      .map(({ data }) => JSON.stringify(data))
      .filter((sent) => sent.includes('left upper lobe'));
    expect(ofCandidate).toHaveLength(2);
    expect(ofCandidate.join()).not.toMatch(/right upper|10 mm/);
  });

  test('exports the scored questions with their reports as a corpus', async () => {
    const lines = async (query = {}) =>
      (await (await pi.send(fineBenchApi.corpus, { ...board, ...query })).text()).split('\n').filter(Boolean);
    const rows = (await lines()).map((line) => JSON.parse(line) as { messages: { content: string }[] });
    expect(rows).toHaveLength(6);
    expect(rows[5].messages.slice(1).map(({ content }) => content)).toEqual([
      'Report:\nMild emphysema.\n\nQuestion: What is the severity of the emphysema?',
      'mild',
    ]);
    expect(await lines({ split: 'train' })).toEqual([]);
  });

  test("a physician's answers are marked by the same rules", async () => {
    const reader = await installation.member(studyId, 'physician');
    await freeze(pi, studyId, { template: 'humanBaseline', needsScans: false, readersPerCase: 1 });
    const answers: Record<string, FineBenchAnswer> = {
      existence: { type: 'choice', choice: 'yes' },
      location: { type: 'location', side: 'right', place: '' },
      size: { type: 'number', typed: '1', unit: 'cm' },
    };
    for (let next; (next = (await reader.call(readingApi.claim, { studyId })).nextAssignmentId);) {
      const read = await reader.call(readingApi.assignment, { assignmentId: next });
      for (const item of read.items) {
        const answer = (item.content.kind === 'finebench' && answers[item.content.attribute ?? '']) || {
          type: 'notStated' as const,
        };
        await reader.call(readingApi.save, editOf(read, item, { kind: 'finebench', answer }));
      }
      await reader.call(readingApi.submit, { assignmentId: next });
    }
    const { runIds } = await pi.call(leaderboardApi.scoreReaders, board);
    expect((await whenScored(pi, studyId, runIds[0])).result?.statistics).toMatchObject({
      score: { estimate: (2.5 / 4 + 1 / 2) / 2 },
      precision: { estimate: null },
      rougeL: { estimate: null },
    });
  });

  test("a language model's facts get the lexicon's names, and their words in the report", async () => {
    await run('facts', { endpointId, options: { again: true }, limit: 1 });
    const [{ observations, provenance }] = (await pi.call(fineBenchApi.reports, { studyId })).reports;
    expect(provenance.engine).toBe('endpoint');
    expect(observations).toMatchObject([
      {
        finding: 'lung nodule',
        span: { start: 19, end: 25 },
        facts: [
          { attribute: 'location', value: 'right upper lobe' },
          { attribute: 'size', value: '10 mm' },
          { attribute: 'texture', value: 'coarse' },
        ],
      },
    ]);
  });

  test('a dispute leaves the adjudication queue with its retired question, and comes back with it', async () => {
    const { prisma } = installation.app;
    const own = { studyId: await installation.study() };
    const [lead, curator] = [
      await installation.member(own.studyId, 'pi'),
      await installation.member(own.studyId, 'annotator'),
    ];
    const [caseId] = await addTextCases(prisma, own.studyId, [[]]);
    await prisma.sourceReport.create({
      data: { caseId, timepoint: 'followup', findings: REPORTS[1], impression: '' },
    });
    const build = (task: string) => runTextJob(lead, { ...own, task, endpointId: null });
    await build(FINEBENCH_TASKS.facts);
    await build(FINEBENCH_TASKS.questions);
    const { items } = await openRead(curator, own.studyId);
    await answer(
      curator,
      own.studyId,
      0,
      items.map(() => verdict('escalated', { reason: 'Unsure' })),
    );
    const openAfter = async (basedOn: number, change: Parameters<typeof edit>[1]) => {
      await curator.call(fineBenchApi.editSchema, { ...own, basedOn, edit: change });
      await build(FINEBENCH_TASKS.questions);
      return (await lead.call(adjudicationApi.queue, { ...own, part: 'open' })).totals.open;
    };
    expect(
      await openAfter(0, { action: 'remove', targets: [{ finding: 'emphysema', attribute: null }] }),
    ).toBe(0);
    expect(await openAfter(1, { action: 'restore', version: 0 })).toBe(1);
  });
});
