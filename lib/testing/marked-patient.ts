import { randomUUID } from 'node:crypto';
import { expect, vi } from 'vitest';
import { adjudicationApi } from '@/lib/contracts/adjudication';
import { FINEBENCH_TASKS } from '@/lib/contracts/finebench';
import { leaderboardApi } from '@/lib/contracts/leaderboard';
import { modelEndpointsApi } from '@/lib/contracts/model-endpoints';
import { readingApi } from '@/lib/contracts/reading';
import { translationRegistration } from '@/lib/domain/registration/registration';
import { encodeRegistration } from '@/lib/formats/registration-file';
import { box, maskPhantom } from './mask-phantom';
import type { StandInModel } from './stand-in-model';
import type { Person, TestApp } from './test-app';
import { inBulk } from './test-curation';
import { importMasks } from './test-masks';
import { freeze, setGold } from './test-protocol';
import { answerRead, editOf, EXAMPLE_TABLE, importFiles, openRead } from './test-reads';
import { asJsonLines, releaseAll, uploadRun, whenScored } from './test-runs';
import { runTextJob } from './test-text-jobs';
import { dicomFiles, type Files } from './write-dicom';
import { atlasFiles } from './write-masks';
import { inFolder } from './write-temporary';

/** Its voxels and its mask differ for each width. */
export const organ = (widthMm: number) =>
  maskPhantom({
    sizeMm: [64, 32, 16],
    structures: [{ name: 'liver', hu: 60, shapes: [box([0, 0, 0], [widthMm, 16, 8])] }],
  });

export function examOf(word: string, date: string, widthMm: number, shiftMm = 0): Files {
  const { hu, grid } = organ(widthMm).volume;
  const [x, y, z] = grid.originMm;
  const tags = { PatientID: `MRN-${word}`, PatientName: `${word}^Robin`, StudyDate: date };
  return inFolder(date, dicomFiles({ hu, grid: { ...grid, originMm: [x, y, z + shiftMm] } }, { tags }));
}

/** A pair whose id and every text hold the word. */
export function importMarked(pi: Person, studyId: string, word: string, widthsMm: number[], shiftMm = 0) {
  const files = {
    ...inFolder('baseline', examOf(word, '20240101', widthsMm[0], shiftMm)),
    ...inFolder('followup', examOf(word, '20240401', widthsMm[1], shiftMm)),
    'table.csv': Buffer.from(String(EXAMPLE_TABLE).replace(/nodule|effusion/g, `${word} $&`)),
  };
  return importFiles(pi, studyId, files);
}

/** Counted, since the file rounds to 1/32 mm and random offsets would often meet. */
let registrations = 0;

/** Each registration is a blob of its own, made at no cost. `hold` keeps one from ending. */
export function quickRegistrations({ app }: TestApp, hold: () => Promise<void> | void = () => {}): void {
  const { runTask } = app;
  const quality = { score: 1, grade: 'good' as const, reason: null };
  app.runTask = async (name, input, options) => {
    if (name !== 'registerStoredPair') return (await runTask(name, input, options)) as never;
    await hold();
    const registration = translationRegistration([++registrations / 8, 0, 0], quality);
    return { hash: await app.store.put([encodeRegistration(registration)]), quality } as never;
  };
}

async function throughEngines(installation: TestApp, pi: Person, studyId: string, model: StandInModel) {
  const settings = { ...model.settings, name: randomUUID() };
  const { id } = await installation.operator.call(modelEndpointsApi.add, settings);
  const run = (task: string, endpointId: string | null, options = {}) =>
    runTextJob(pi, { studyId, task, endpointId, options });
  await run(FINEBENCH_TASKS.facts, null);
  await run(FINEBENCH_TASKS.questions, null);
  await run('delta-cross-check', null, { twoStage: { from: 'reports' }, direct: { from: 'reference' } });
  // It quotes what it is sent: in its replies, and then in its errors.
  model.answer = ({ data }) => ({
    json: { reason: JSON.stringify(data), is_spatial: true, is_relevant: true },
  });
  await run('spatialvqa-validate', id);
  model.answer = ({ data }) => ({ status: 400, message: JSON.stringify(data) });
  await run(FINEBENCH_TASKS.facts, id, { again: true });
}

async function readAndDecide(installation: TestApp, studyId: string, readers: Person[], words: string[]) {
  const adjudicator = await installation.member(studyId, 'adjudicator');
  for (const [place, word] of words.entries()) {
    for (const [at, reader] of readers.entries()) {
      const { id: assignmentId } = await openRead(reader, studyId, place);
      await answerRead(reader, assignmentId, 4);
      const read = await reader.call(readingApi.assignment, { assignmentId });
      const { value } = read.items[0].response!;
      if (value.kind === 'report')
        await reader.call(
          readingApi.save,
          editOf(read, read.items[0], {
            ...value,
            ratings: { ...value.ratings, reportCorrectness: 1 + 4 * at },
            comment: word,
          }),
        );
      await reader.call(readingApi.flag, { assignmentId, flag: { reason: 'other', note: word } });
      await reader.call(readingApi.recordModelShowing, {
        ...{ assignmentId, model: 'DeltaMed', weightsSha256: 'a'.repeat(64), backend: 'wasm' },
        ...{ outOfScope: null, report: { findings: word, impression: '' }, events: [] },
      });
      await reader.call(readingApi.submit, { assignmentId });
    }
    const { id: caseId } = await installation.app.prisma.case.findFirstOrThrow({
      where: { studyId, number: place + 1 },
    });
    const [dispute] = (await adjudicator.call(adjudicationApi.case, { studyId, caseId })).items;
    const decision = { studyId, caseId, ...dispute, value: dispute.reads[0].value, note: word };
    await adjudicator.call(adjudicationApi.decide, decision);
  }
}

export const predictionsFor = (words: string[]): string =>
  asJsonLines(
    words.map((word) => ({
      patient_id: `MRN-${word}`,
      events: [{ type: word.length % 2 ? 'NEW' : 'RESOLVED', text: `right pleural ${word} effusion` }],
    })),
  );

/** Takes a study's imported patients, one for each word, through the features that keep something of them. */
export async function throughEveryFeature(
  installation: TestApp,
  { pi, studyId, model, words }: { pi: Person; studyId: string; model: StandInModel; words: string[] },
) {
  const { prisma, jobs } = installation.app;
  const word = words.at(-1)!;
  const last = await prisma.case.findFirstOrThrow({ where: { studyId, number: words.length } });
  const note = { patientId: last.patientId, date: '2020-01-01', text: word, importKey: 'a' };
  await prisma.clinicalNote.create({ data: note });
  // As a corrected scan does.
  await prisma.case.update({ where: { id: last.id }, data: { registrationHash: null } });
  await vi.waitFor(
    async () => {
      await jobs.enqueue('register', last.id);
      expect(await prisma.case.count({ where: { id: last.id, registrationHash: null } })).toBe(0);
    },
    { timeout: 60_000, interval: 100 },
  );
  const masks = inFolder(`all/MRN-${word}/follow-up`, atlasFiles(organ(40).masks));
  await importMasks(pi, studyId, { ...masks, [`all/MRN-${word}/stray.nii.gz`]: Buffer.from('No volume') });

  await throughEngines(installation, pi, studyId, model);
  const readers = [
    await installation.member(studyId, 'physician'),
    await installation.member(studyId, 'physician'),
  ];
  await readAndDecide(installation, studyId, readers, words);
  const filter = { search: `"${word} effusion"` };
  await inBulk(pi, { studyId, scope: 'study', action: 'rejected', reason: word, filter });

  const board = await releaseAll(pi, studyId, 'delta');
  const { id: runId } = await uploadRun(pi, board, predictionsFor([...words, `${word}_2`]));
  const { id: predictionId } = await prisma.prediction.findFirstOrThrow({
    where: { runId, caseId: last.id },
  });
  await prisma.judgement.create({
    data: { predictionId, part: '', judge: pi.id, isPerson: true, note: word, updatedAt: new Date() },
  });
  await pi.call(leaderboardApi.sendToRating, { studyId, runId, size: words.length });
  await whenScored(pi, studyId, runId);
  await setGold(pi, studyId, words.length, 'gold', 4);
  await freeze(pi, studyId, { readersPerCase: null, planted: 0, repeats: 0 });
  return { board, runId, readers, patientId: last.patientId };
}
