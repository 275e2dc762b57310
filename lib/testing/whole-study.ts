import { accountsApi } from '@/lib/contracts/accounts';
import { adjudicationApi } from '@/lib/contracts/adjudication';
import { caseImagesApi } from '@/lib/contracts/case-images';
import { dicomwebApi } from '@/lib/contracts/dicomweb';
import { leaderboardApi } from '@/lib/contracts/leaderboard';
import { masksApi } from '@/lib/contracts/masks';
import { readingApi } from '@/lib/contracts/reading';
import { resultsApi } from '@/lib/contracts/results';
import { mapToFollowup } from '@/lib/domain/registration/registration';
import { decodeMasks } from '@/lib/formats/masks/mask-file';
import { decodeRegistration } from '@/lib/formats/registration-file';
import { sha256 } from '@/lib/server/storage/blob-store';
import { readVolume } from '@/lib/server/storage/stored-volume';
import { frameInput } from './case-images';
import { box, maskPhantom } from './mask-phantom';
import { PASSWORD, type TestApp } from './test-app';
import { exported } from './test-curation';
import { importMasks } from './test-masks';
import { answerRead, editOf, EXAMPLE_TABLE, finishRead, importFiles, openRead } from './test-reads';
import { asJsonLines, releaseAll, uploadRun } from './test-runs';
import { dicomFiles } from './write-dicom';
import { atlasFiles } from './write-masks';
import { inFolder } from './write-temporary';

/** What a format of lines, or of SQL, could get wrong. */
const AWKWARD_NOTE = 'Seen on\tthe "images",\r\nnot \\N or null. \u2028 Größe 结节 🫁';

export interface WholeStudy {
  studyId: string;
  caseId: string;
  releaseId: string;
  runId: string;
  pseudonym: string;
  piEmail: string;
  /** Has begun the case, and not submitted it. */
  readerEmail: string;
}

const abdomen = (lesionMm: number) =>
  maskPhantom({
    sizeMm: [80, 64, 48],
    structures: [
      { name: 'liver', hu: 60, shapes: [box([0, 0, 0], [64, 48, 32])] },
      { name: 'liver_lesion', hu: 20, shapes: [box([-20, 0, 0], [lesionMm, lesionMm, lesionMm])] },
    ],
  });

/** A registered pair of phantoms with masks, three reads, a decision, a release and a scored run. */
export async function addWholeStudy(installation: TestApp): Promise<WholeStudy> {
  const studyId = await installation.study();
  const pi = await installation.member(studyId, 'pi', 'Investigator');
  const adjudicator = await installation.member(studyId, 'adjudicator', 'Adjudicator');
  const readers = [];
  for (const name of ['One', 'Two', 'Three'])
    readers.push(await installation.member(studyId, 'physician', `Reader ${name}`));
  const [before, after] = [abdomen(8), abdomen(12)];
  const exam = ({ volume }: typeof before, StudyDate: string) =>
    dicomFiles(volume, { tags: { PatientID: 'MRN-7', StudyDate } });
  const { result } = await importFiles(pi, studyId, {
    ...inFolder('baseline', exam(before, '20240101')),
    ...inFolder('followup', exam(after, '20240401')),
    'table.csv': EXAMPLE_TABLE,
  });
  const caseId = result!.cases[0].id;
  await importMasks(pi, studyId, {
    ...inFolder('MRN-7/baseline', atlasFiles(before.masks)),
    ...inFolder('MRN-7/follow-up', atlasFiles(after.masks)),
  });

  await finishRead(readers[0], (await openRead(readers[0], studyId)).id, 5);
  await finishRead(readers[1], (await openRead(readers[1], studyId)).id, 1);
  await answerRead(readers[2], (await openRead(readers[2], studyId)).id, 4);
  const { items } = await adjudicator.call(adjudicationApi.case, { studyId, caseId });
  for (const { itemId, role, seen, reads } of items.filter(({ state }) => state === 'disputed')) {
    await adjudicator.call(adjudicationApi.decide, {
      studyId,
      caseId,
      itemId,
      role,
      seen,
      value: reads[0].value,
      note: AWKWARD_NOTE,
    });
  }

  const board = await releaseAll(pi, studyId, 'delta');
  const { pseudonym } = await installation.app.prisma.patient.findFirstOrThrow({ where: { studyId } });
  const events = [{ type: 'NEW', text: 'right pleural effusion' }];
  const run = await uploadRun(pi, board, asJsonLines([{ patient_id: pseudonym, events }]));
  return {
    studyId,
    caseId,
    releaseId: board.releaseId,
    runId: run.id,
    pseudonym,
    piEmail: pi.email,
    readerEmail: readers[2].email,
  };
}

export async function signedIn(installation: TestApp, email: string) {
  const client = installation.visitor();
  await client.call(accountsApi.signIn, { email, password: PASSWORD });
  return client;
}

/** The study's reader saves one more revision of their first answer. */
export async function saveAgain(reader: Awaited<ReturnType<typeof signedIn>>, studyId: string) {
  const read = await openRead(reader, studyId);
  const [item] = read.items;
  const value = { ...item.response!.value, comment: `Revision after ${item.response!.revision}` };
  return reader.call(readingApi.save, editOf(read, item, value));
}

/** All that the PI can take out of the study, by file name, and what the store's files decode to. */
export async function exportsOf(installation: TestApp, study: WholeStudy): Promise<Record<string, string>> {
  const { studyId, caseId, releaseId, runId } = study;
  const { prisma, store } = installation.app;
  const pi = await signedIn(installation, study.piEmail);
  const release = await exported(pi, { studyId, releaseId });
  const { result, provenance } = await pi.call(leaderboardApi.run, { studyId, runId });
  const { sets } = await pi.call(masksApi.ofCase, { studyId, caseId });
  const { scans, sourceReports } = await pi.call(caseImagesApi.ofCase, { studyId, caseId });
  await pi.call(dicomwebApi.frames, frameInput(scans.baseline!));
  const stored = await prisma.case.findUniqueOrThrow({
    where: { id: caseId },
    include: { baseline: true, followup: true },
  });
  const volumes = [];
  for (const scan of [stored.baseline!, stored.followup!]) {
    const { grid, hu } = await readVolume(store, scan.manifestHash);
    const { blobHash } = await prisma.maskSet.findFirstOrThrow({ where: { scanId: scan.id } });
    const masks = decodeMasks(await store.read(blobHash)).structures.map(({ name, runs }) => [
      name,
      sha256(runs.join()),
    ]);
    volumes.push({ grid, hu: sha256(hu), masks });
  }
  const registration = decodeRegistration(await store.read(stored.registrationHash!));
  const mappedMm = mapToFollowup(registration, [-20, 0, 0]).map((mm) => mm.toFixed(3));
  return {
    'responses.csv': await (await pi.call(resultsApi.exportCsv, { studyId })).text(),
    ...Object.fromEntries(Object.entries(release).map(([name, text]) => [`release/${name}`, text])),
    'run.json': JSON.stringify({ result, provenance }),
    'masks.json': JSON.stringify(sets.map(({ measurements }) => measurements)),
    'case.json': JSON.stringify({ sourceReports, volumes, mappedMm }),
  };
}
