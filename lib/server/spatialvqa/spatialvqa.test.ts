import { strFromU8, unzipSync } from 'fflate';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { leaderboardApi } from '@/lib/contracts/leaderboard';
import { modelEndpointsApi } from '@/lib/contracts/model-endpoints';
import { spatialApi } from '@/lib/contracts/spatialvqa';
import { StandInModel, type Call } from '@/lib/testing/stand-in-model';
import { onEachDatabase, type Person } from '@/lib/testing/test-app';
import { exported, inBulk, jsonLines } from '@/lib/testing/test-curation';
import { asJsonLines, releaseAll, uploadRun, whenScored, type Board } from '@/lib/testing/test-runs';
import { runTextJob } from '@/lib/testing/test-text-jobs';
import { addTextCases } from '@/lib/testing/text-cases';
import { putJudgements } from '../leaderboard/run-store';

function reply({ instructions, data }: Call) {
  if (instructions.includes('Write up to')) {
    const pair = (question: string, answer: string) => ({ sentence: 'S1', question, answer, categories: [] });
    return {
      json: {
        pairs: [
          pair('Which kidney has the cyst?', 'The left.'),
          pair('Where is the cyst?', 'In the right kidney.'),
        ],
      },
    };
  }
  if (instructions.includes('is_spatial'))
    return { json: { reason: 'Stated.', is_spatial: true, is_relevant: true } };
  if (instructions.includes('cannot see')) return { json: { answer: 'The left.' } };
  return /kidney/.test(String(data.question))
    ? { status: 400 }
    : { json: { reason: 'Lenient.', is_correct: true } };
}

onEachDatabase((installation) => {
  let pi: Person, board: Board, standIn: StandInModel, studyId: string, endpointId: string;
  const overview = () => pi.call(spatialApi.overview, { studyId });
  beforeAll(async () => {
    studyId = await installation.study();
    pi = await installation.member(studyId, 'pi');
    const { prisma } = installation.app;
    const reports = ['There is a cyst in the left kidney.', 'A nodule lies in the right upper lobe.'];
    const caseIds = await addTextCases(prisma, studyId, [[], []]);
    await prisma.sourceReport.createMany({
      data: caseIds.map((caseId, at) => ({
        caseId,
        timepoint: 'followup',
        findings: reports[at],
        impression: '',
      })),
    });
    standIn = await StandInModel.start(reply);
    const administrator = await installation.administrator();
    endpointId = (await administrator.call(modelEndpointsApi.add, { ...standIn.settings, name: 'Stand-in' }))
      .id;
  });
  afterAll(() => standIn.close());

  test('generates with either engine, flags what fails validation, and releases the rest', async () => {
    await runTextJob(pi, { studyId, task: 'spatialvqa-generate', endpointId, limit: 1 });
    await runTextJob(pi, { studyId, task: 'spatialvqa-generate', endpointId: null });
    await runTextJob(pi, { studyId, task: 'spatialvqa-validate', endpointId });
    expect(await overview()).toMatchObject({
      reportsWithoutQuestions: 0,
      questions: 5,
      validated: 5,
      failed: 0,
    });
    await runTextJob(pi, {
      studyId,
      task: 'spatialvqa-validate',
      endpointId: null,
      options: { again: true },
    });
    expect(await overview()).toMatchObject({ notRelevant: 1, failedAndOpen: 1 });
    const filter = { flag: 'failedValidation' } as const;
    await inBulk(pi, { studyId, scope: 'study', action: 'rejected', reason: 'Failed validation', filter });
    expect(await overview()).toMatchObject({ rejected: 1, failedAndOpen: 0 });
    board = await releaseAll(pi, studyId, 'spatialvqa');
  });

  test('scores a run by a jury of a file and two engines, and sets each beside a physician', async () => {
    const files = await exported(pi, { studyId, releaseId: board.releaseId });
    const questions = jsonLines(Object.entries(files).find(([name]) => name.endsWith('_nifti.jsonl'))![1]);
    expect(questions).toHaveLength(4);
    const rows = questions.map(({ image_path, question, answer }) => ({
      image_path: `/copies/${image_path.replace('.nii.gz', '.npy')}`,
      question,
      answer,
      prediction: question.startsWith('Where') ? answer.replace('right', 'left') : answer,
    }));
    const { id: runId, result } = await uploadRun(pi, board, asJsonLines(rows));
    const inRun = { studyId, runId };
    expect(result!.statistics).toMatchObject({ builtIn: { estimate: 3 / 4 }, jury: { estimate: null } });
    await runTextJob(pi, { studyId, task: 'spatialvqa-judge', subject: runId, endpointId: null, limit: 1 });
    expect(
      (await whenScored(pi, studyId, runId)).result!.statistics.jury.estimate,
      'after a trial',
    ).toBeNull();

    const body = JSON.stringify(
      rows
        .slice(0, 3)
        .reverse()
        .map((row) => ({ ...row, case_id: null, is_correct: true })),
    );
    const headers = { 'content-type': 'application/octet-stream' };
    const added = await pi.send(spatialApi.addJudge, inRun, { body, headers, query: { judge: 'A file' } });
    expect(await added.json()).toEqual({ joined: 3, missing: 1, unused: 0 });
    for (const engine of [null, endpointId])
      await runTextJob(pi, { studyId, task: 'spatialvqa-judge', subject: runId, endpointId: engine });
    expect((await whenScored(pi, studyId, runId)).result!.statistics.jury.estimate).toBe(1);

    const { units } = await pi.call(leaderboardApi.units, { ...inRun, order: 'release' });
    for (const [at, { predictionId }] of units.entries())
      await pi.call(leaderboardApi.judge, { ...inRun, predictionId, value: at === 1 ? 0 : 1 });
    expect((await whenScored(pi, studyId, runId)).result!.statistics.reviewed.estimate).toBe(3 / 4);
    expect((await pi.call(spatialApi.judges, inRun)).judgedByPhysicians, 'open rulings').toBe(0);
    const blind = { part: '', judge: 'Reader One', isPerson: true, isBlind: true, note: '' };
    const votes = units.map(({ predictionId }, at) => ({ ...blind, predictionId, value: at === 1 ? 0 : 1 }));
    await putJudgements(installation.app.prisma, runId, votes);
    const { judges } = await pi.call(spatialApi.judges, inRun);
    expect(
      judges.map(({ right, wrong, undecided, agreement }) => [right, wrong, undecided, agreement.estimate]),
    ).toEqual([
      [3, 0, 1, expect.closeTo(2 / 3)],
      [3, 1, 0, 1],
      [3, 0, 1, expect.closeTo(2 / 3)],
    ]);
    expect(judges[1].kappa.estimate).toBe(1);

    const zip = unzipSync(new Uint8Array(await (await pi.call(spatialApi.exportFiles, inRun)).arrayBuffer()));
    expect(strFromU8(zip['correctness_matrix.csv']).match(/::\d,[\d.]+/g)).toEqual([
      '::0,0.66',
      '::0,0.66',
      '::1,1.00',
      '::2,0.66',
    ]);
    expect(
      (await uploadRun(pi, board, strFromU8(zip['a_model_predictions_full.jsonl']))).result!.counts.missing,
    ).toBe(0);
    await pi.call(spatialApi.removeJudge, { ...inRun, judge: 'A file' });
    expect((await whenScored(pi, studyId, runId)).result!.statistics.jury.estimate).toBe(2 / 4);
  });

  test('gives a question-only run nothing but the question', async () => {
    const before = standIn.calls.length;
    await runTextJob(pi, { studyId, task: 'spatialvqa-question-only', subject: board.releaseId, endpointId });
    expect(standIn.calls.slice(before).map(({ data }) => Object.keys(data))).toEqual(
      Array(4).fill(['question']),
    );
    const { runs } = await pi.call(leaderboardApi.get, { studyId });
    const run = await whenScored(
      pi,
      studyId,
      runs.find(({ model }) => model.startsWith('Question only'))!.id,
    );
    expect(run.result!.statistics.builtIn.estimate).toBe(1 / 4);
  });
});
