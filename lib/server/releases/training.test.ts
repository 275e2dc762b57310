import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { readingApi } from '@/lib/contracts/reading';
import { releasesApi } from '@/lib/contracts/releases';
import type { Report } from '@/lib/domain/benchmarks/delta/change-event';
import type { Volume } from '@/lib/domain/imaging/volume';
import { writeNifti } from '@/lib/formats/scans/nifti/write-nifti';
import { readScan } from '@/lib/formats/scans/read-scan';
import { toyScan } from '@/lib/testing/paper-toy';
import { hasPython } from '@/lib/testing/recompute';
import { onEachDatabase } from '@/lib/testing/test-app';
import type { TestClient } from '@/lib/testing/test-client';
import { importCohort, skipRegistration } from '@/lib/testing/test-cohort';
import { makeRelease } from '@/lib/testing/test-curation';
import { DATABASE_KINDS } from '@/lib/testing/test-database';
import { freeze } from '@/lib/testing/test-protocol';
import { answerRead, editOf } from '@/lib/testing/test-reads';
import { asJsonLines } from '@/lib/testing/test-runs';
import { writeFiles, type Files } from '@/lib/testing/write-dicom';
import { inFolder, temporaryFolder } from '@/lib/testing/write-temporary';

/** training/tests/toy.py names a folder here, to train on what this test exports. */
const KEEP_IN = process.env.DELTAREAD_TEST_TOY_RELEASE;
const PATIENTS = [...Array(KEEP_IN ? 12 : 2).keys()];
const SPLITS = ['test', 'validation'];
const EXAMS = ['a', 'b', 'c'];
const CORRECTED: Record<string, Report> = {
  NEW: { findings: 'There is a new lung mass.', impression: 'New lung mass.' },
  RESOLVED: { findings: 'The lung mass has resolved.', impression: 'Resolved lung mass.' },
};
const READ_PAIRS = `import dataclasses, json, pathlib
from deltamed.paper.release import read_pairs
pairs = read_pairs(pathlib.Path("release.zip"), pathlib.Path("scans"))
print(json.dumps([dataclasses.asdict(pair) for pair in pairs], default=str))`;

/** The mass comes and then goes, so only the order of the scans tells a patient's two cases apart. */
function scanOf(patient: number, exam: number): Volume {
  const { grid, hu } = toyScan(exam === 1, patient);
  return { grid: { ...grid, originMm: [0, 0, exam] }, hu };
}

/** Every report is imported wrong, so that a model can learn the right ones only from the physician. */
function toyCohort(): Files {
  const id = (patient: number): string => `toy${String(patient).padStart(2, '0')}`;
  const file = (patient: number, exam: number): string => `${id(patient)}-${EXAMS[exam]}.nii`;
  const rows = PATIENTS.flatMap((patient) =>
    Object.keys(CORRECTED).map((type, exam) => ({
      patient: id(patient),
      split: SPLITS[patient] ?? 'train',
      baseline_scan: file(patient, exam),
      followup_scan: file(patient, exam + 1),
      baseline_date: `2024-0${exam + 1}-01`,
      followup_date: `2024-0${exam + 2}-01`,
      difference_findings: 'Nothing has changed.',
      difference_impression: 'No change.',
      events: `${type}: lung mass`,
    })),
  );
  const scans = PATIENTS.flatMap((patient) =>
    EXAMS.map((_, exam) => [file(patient, exam), writeNifti(scanOf(patient, exam))]),
  );
  return { ...Object.fromEntries(scans), 'cases.jsonl': Buffer.from(asJsonLines(rows)) };
}

async function correctEveryReport(physician: TestClient, studyId: string): Promise<void> {
  for (;;) {
    const { nextAssignmentId: assignmentId } = await physician.call(readingApi.claim, { studyId });
    if (!assignmentId) return;
    await answerRead(physician, assignmentId, 4);
    const read = await physician.call(readingApi.assignment, { assignmentId });
    const [{ type }] = read.items.flatMap(({ content }) => (content.kind === 'events' ? content.events : []));
    for (const item of read.items) {
      const value = item.response?.value;
      if (value?.kind === 'report')
        await physician.call(readingApi.save, editOf(read, item, { ...value, edited: CORRECTED[type] }));
    }
    await physician.call(readingApi.submit, { assignmentId });
  }
}

onEachDatabase((installation) => {
  test("the paper's trainer reads a release's corrected reports, and finds its scans as imported", async () => {
    skipRegistration(installation);
    const studyId = await installation.study();
    const [pi, physician] = [
      await installation.member(studyId, 'pi'),
      await installation.member(studyId, 'physician'),
    ];
    await importCohort(installation, studyId, toyCohort());
    await freeze(pi, studyId, { readersPerCase: 1, onePerPatient: false, repeats: 0, planted: 0 });
    await correctEveryReport(physician, studyId);
    const which = { studyId, releaseId: (await makeRelease(pi, studyId)).id };
    const bytesOf = async (reply: Response): Promise<Uint8Array> => new Uint8Array(await reply.arrayBuffer());
    const scans = unzipSync(await bytesOf(await pi.call(releasesApi.exportScans, which)));
    const folder = writeFiles(KEEP_IN ?? temporaryFolder(), {
      'release.zip': await bytesOf(await pi.call(releasesApi.export, which)),
      ...inFolder('scans', scans),
    });

    const pseudonym = (patient: number): string => `P${String(patient + 1).padStart(4, '0')}`;
    const fileOf = (patient: number, exam: number): string =>
      path.join('scans', `${pseudonym(patient)}_${EXAMS[exam]}_1.nii.gz`);
    expect(Object.keys(scans)).toHaveLength(PATIENTS.length * EXAMS.length);
    for (const patient of PATIENTS) {
      for (const exam of EXAMS.keys()) {
        const { volume } = await readScan(path.join(folder, fileOf(patient, exam)));
        expect(volume.hu).toEqual(scanOf(patient, exam).hu);
        expect(volume.grid.originMm[2]).toBe(exam);
      }
    }

    if (!hasPython()) return;
    const printed = execFileSync(process.env.DELTAREAD_TEST_PYTHON!, ['-B', '-c', READ_PAIRS], {
      cwd: folder,
      env: { ...process.env, PYTHONPATH: path.resolve('training') },
    });
    expect(JSON.parse(printed.toString())).toEqual(
      PATIENTS.flatMap((patient) =>
        Object.entries(CORRECTED).map(([type, { findings, impression }], exam) => ({
          patient: pseudonym(patient),
          baseline: fileOf(patient, exam),
          followup: fileOf(patient, exam + 1),
          report: `Difference Findings: ${findings}\nDifference Impression: ${impression}`,
          events: [{ type, text: 'lung mass' }],
          split: SPLITS[patient] ?? 'train',
        })),
      ),
    );
  });
}, DATABASE_KINDS.slice(-1));
