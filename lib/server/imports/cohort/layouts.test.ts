import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import writeWorkbook from 'write-excel-file/node';
import { beforeEach, expect, test } from 'vitest';
import { patientsApi } from '@/lib/contracts/patients';
import { findIdentifiers } from '@/lib/domain/cohort/identifiers';
import { LPS_AXES } from '@/lib/domain/imaging/grid';
import type { Volume } from '@/lib/domain/imaging/volume';
import { writeNifti } from '@/lib/formats/scans/nifti/write-nifti';
import { onEachDatabase } from '@/lib/testing/test-app';
import { csv, numberedPhantom, series } from '@/lib/testing/cohort-files';
import { CohortImport, importCohort, skipRegistration } from '@/lib/testing/test-cohort';
import { dicomFiles } from '@/lib/testing/write-dicom';
import { inFolder } from '@/lib/testing/write-temporary';
import { niftiFile } from '@/lib/testing/write-volume-files';
import { readVolume } from '../../storage/stored-volume';

const nifti = (n: number) => writeNifti(numberedPhantom(n));

/** Scanner values under a default header. */
function firstRelease(n: number) {
  const { grid, hu } = numberedPhantom(n);
  const bare = { ...grid, spacingMm: [1, 1, 1], originMm: [0, 0, 0] } as Volume['grid'];
  return gzipSync(niftiFile({ grid: bare, hu: hu.map((value) => value + 1024) }, { formCodes: [0, 0] }));
}

/** A skull 150 mm wide. */
function head(): Volume {
  const hu = Int16Array.from({ length: 64 * 64 * 3 }, (_, n) => {
    const radiusMm = 3 * Math.hypot((n % 64) - 32, (Math.floor(n / 64) % 64) - 32);
    return radiusMm > 78 ? -1000 : radiusMm > 66 && radiusMm < 74 ? 1100 : 35;
  });
  return { grid: { size: [64, 64, 3], spacingMm: [3, 3, 5], originMm: [0, 0, 9], axes: LPS_AXES }, hu };
}

onEachDatabase((installation) => {
  let studyId: string;
  beforeEach(async () => {
    skipRegistration(installation);
    studyId = await installation.study();
  });
  const storedCases = () =>
    installation.app.prisma.case.findMany({
      where: { studyId },
      orderBy: { number: 'asc' },
      include: {
        baseline: true,
        followup: { include: { key: true } },
        followupExam: true,
        sourceReports: true,
        items: true,
        patient: true,
      },
    });

  const VOLUMES = {
    valid_1_a_1: '20210301',
    valid_1_a_2: '20210301',
    valid_1_b_1: '20210609',
    valid_1_c_1: '20211111',
    train_1_a_1: '20200101',
  };
  const names = Object.keys(VOLUMES);
  const release = (suffix: string, file: (n: number) => Uint8Array) =>
    Object.fromEntries(
      names.map((name, n) => [
        `dataset/${name.slice(0, 5)}${suffix}/${name.slice(0, 7)}/${name.slice(0, 9)}/${name}.nii.gz`,
        file(n),
      ]),
    );
  const CT_RATE_TABLES = inFolder('dataset', {
    'radiology_text_reports/validation_reports.csv': csv(
      'VolumeName,ClinicalInformation_EN,Technique_EN,Findings_EN,Impressions_EN',
      ...[...names, 'valid_2_a_1'].map(
        (name) => `${name}.nii.gz,Not given.,Plain CT,Findings of ${name.slice(0, 9)},Not given.`,
      ),
    ),
    'metadata/validation_metadata.csv': csv(
      'VolumeName,ConvolutionKernel,ImagePositionPatient,ImageOrientationPatient,XYSpacing,RescaleIntercept,RescaleSlope,ZSpacing,StudyDate',
      ...Object.entries(VOLUMES).map(
        ([name, date]) =>
          `${name}.nii.gz,YA,"[-30, -45, -120]","[1, 0, 0, 0, 1, 0]","[3.5, 3.0]",-1024,1,6,${date}`,
      ),
    ),
    'metadata/no_chest_valid.txt': csv('dataset/valid/valid_1/valid_1_c/valid_1_c_1.nii.gz'),
    'multi_abnormality_labels/valid_predicted_labels.csv': csv(
      'VolumeName,Cardiomegaly,Lung nodule',
      'valid_1_b_1.nii.gz,0,1',
    ),
  });

  test.each([
    ['first release', release('', firstRelease)],
    ['corrected release', release('_fixed', (n) => gzipSync(nifti(n)))],
  ])("CT-RATE's %s gives the true voxels, millimetres and pairs @faults", async (_, volumes) => {
    const cohort = await CohortImport.begin(installation, studyId, { ...volumes, ...CT_RATE_TABLES });
    expect(await cohort.pairs()).toEqual({ train_1: [], valid_1: ['2021-03-01 > 2021-06-09'] });
    expect((await cohort.preview()).tables.map(({ role, unusedRows }) => [role, unusedRows])).toEqual([
      ['notChest', 0],
      ['metadata', 0],
      ['labels', 0],
      ['text', 1],
    ]);
    expect((await cohort.commit()).exclusions).toEqual([
      { reason: 'notChest', exams: 1 },
      { reason: 'onlyExam', exams: 1 },
    ]);
    const [found] = await storedCases();
    expect(await readVolume(installation.app.store, found.followup!.manifestHash)).toEqual(
      numberedPhantom(2),
    );
    expect(found).toMatchObject({
      patient: { split: 'valid' },
      followup: { facts: { kernel: 'YA' } },
      followupExam: { labels: { Cardiomegaly: 0, 'Lung nodule': 1 } },
    });
    expect(found.sourceReports).toContainEqual(
      expect.objectContaining({ timepoint: 'baseline', findings: 'Findings of valid_1_a', impression: '' }),
    );
  });

  test("CT-ΔBench's references and SpatialVQA's questions come first, and the volumes that they name follow", async () => {
    const reference = {
      patient_id: 'valid_1',
      VolumeName_A: 'valid_1_a_1.nii.gz',
      VolumeName_B: 'valid_1_b_1.nii.gz',
      Findings_EN: 'Larger.',
    };
    await importCohort(installation, studyId, {
      'references.json': Buffer.from(JSON.stringify([reference])),
      'events.jsonl': csv('{"patient_id": "valid_1", "events": [{"type": "INCREASED", "text": "nodule"}]}'),
      'qa.json': csv('{"valid_1_a_2.nii.gz": {"qa_pairs": [{"question": "Where?", "answer": "Left"}]}}'),
    });
    const volumes = Object.entries({
      ...release('', firstRelease),
      ...release('_fixed', (n) => gzipSync(nifti(n))),
    });
    await importCohort(
      installation,
      studyId,
      Object.fromEntries(volumes.filter(([name]) => /valid_1_[ab]/.test(name))),
    );
    const stored = await storedCases();
    expect(stored).toMatchObject([
      { baseline: { version: 1 }, followup: { key: { path: expect.stringContaining('valid_fixed/') } } },
    ]);
    expect(stored[0].items.map(({ kind }) => kind).sort()).toEqual(['events', 'report', 'spatialvqa']);
  });

  test("Merlin's layout gives a case for each scan, and its masks and sidecars are set aside", async () => {
    const sheet = [
      ['study id', 'Findings', 'Split', 'Few Shot'],
      ['AC1', 'Liver: Normal. IMPRESSION: Normal.', 'train', '0'],
      ['AC2', 'Spleen: Large.', 'test', '1'],
    ];
    const mask = numberedPhantom(0);
    const cohort = await CohortImport.begin(installation, studyId, {
      'merlin_data/AC1.nii.gz': gzipSync(nifti(1)),
      'merlin_data/AC1.json': csv('{"Modality": "CT"}'),
      'merlin_data/AC2.nii.gz': gzipSync(nifti(2)),
      'merlin_data/AC2_liver.nii': writeNifti({ ...mask, hu: mask.hu.map((value) => Number(value > 0)) }),
      'reports_final.xlsx': await writeWorkbook(sheet).toBuffer(),
      'zero_shot_findings_disease_cls.csv': csv('study id,splenomegaly,ascites', 'AC1,0,-1', 'AC2,1,-1'),
    });
    expect((await cohort.skipped()).map(({ path }) => path)).toEqual([
      'cohort/merlin_data/AC1.json',
      'cohort/merlin_data/AC2_liver.nii',
    ]);
    await cohort.commit();
    expect(await storedCases()).toMatchObject([
      {
        baselineId: null,
        patient: { split: 'train' },
        sourceReports: [{ timepoint: 'followup', findings: 'Liver: Normal.', impression: 'Normal.' }],
      },
      { patient: { split: 'test' }, followupExam: { labels: { splenomegaly: 1, ascites: -1 } } },
    ]);
  });

  test('a head, a reversed pair and two reconstructions as a pair are shown, left out and counted @faults', async () => {
    const cohort = await CohortImport.begin(installation, studyId, {
      ...series('HEAD', '20240101', 1),
      ...inFolder(
        'x',
        dicomFiles(head(), {
          tags: {
            PatientID: 'HEAD',
            PatientName: 'Sample^Robin',
            StudyDate: '20240202',
            SeriesDescription: 'Chest',
          },
        }),
      ),
      ...series('REVERSED', '20240101', 2),
      ...series('REVERSED', '20240202', 3),
      ...series('TWICE', '20240101', 4),
      ...series('TWICE', '20240101', 5, { SeriesNumber: 3 }),
      'pairs.csv': csv(
        'baseline scan,follow-up scan',
        'REVERSED/20240202,REVERSED/20240101',
        'TWICE/20240101/2,TWICE/20240101/3',
      ),
    });
    const patients = await cohort.patients();
    expect(patients.map(({ exams }) => exams.map(({ excluded }) => excluded))).toEqual([
      ['onlyExam', 'notChest'],
      ['reversedDates', 'reversedDates'],
      ['sameExam'],
    ]);
    expect(patients[0].exams[1].warnings).toEqual(['Its middle slice looks like a head.']);
    await cohort.commit();
    expect(await storedCases()).toEqual([]);
    const { exclusions } = await installation.operator.call(patientsApi.checks, { studyId });
    expect(Object.fromEntries(exclusions.map(({ reason, exams }) => [reason, exams]))).toEqual({
      reversedDates: 2,
      notChest: 1,
      onlyExam: 1,
      sameExam: 1,
    });
  });

  test('two people under one id, or under none, are never paired @faults', async () => {
    const cohort = await CohortImport.begin(installation, studyId, {
      ...series('1', '20240101', 1),
      ...series('1', '20240202', 2, { PatientName: 'Sample^Sam' }),
      ...series('2', '20240101', 3),
      ...series('2', '20240202', 4, { PatientName: 'SAMPLE^ROBIN^LEE' }),
      ...series('Anonymous', '20240101', 5, { PatientName: 'Anonymous' }),
      ...series('Anonymous', '20240202', 6, { PatientName: 'Anonymous' }),
      'p/ct.nii': nifti(7),
      'q/ct.nii': nifti(8),
      'text.csv': csv('file,report', 'absent/ct.nii,Of a third person.'),
    });
    const pairs = await cohort.pairs();
    expect(Object.keys(pairs)).toHaveLength(7);
    expect(Object.entries(pairs).filter(([, cases]) => cases.length > 0)).toEqual([
      ['2', ['2024-01-01 > 2024-02-02']],
    ]);
    expect((await cohort.preview()).tables).toMatchObject([{ unusedRows: 1, problem: null }]);
  });

  test('report text keeps its emoji and double spaces, so that a span of it cuts out its quote @faults', async () => {
    const table = 'patient,baseline report\r\nA,"🙂 Nodule.  Stable.\r\nSigned by Dr. Example."\r\n';
    await importCohort(installation, studyId, { 'reports.csv': Buffer.from(table) });
    const [{ findings }] = (await storedCases())[0].sourceReports;
    expect(findings).toBe('🙂 Nodule.  Stable.\nSigned by Dr. Example.');
    expect(findIdentifiers(findings)).toEqual([{ kind: 'name', start: 34, end: 41, text: 'Example' }]);
  });

  test('a truncated zip and a scan that is cut short are named, and the rest is imported @faults', async () => {
    const cut = (bytes: Uint8Array) => bytes.subarray(0, bytes.length - 12);
    const cohort = await CohortImport.begin(installation, studyId, {
      'cut.zip': cut(zipSync(series('A', '20240101', 1))),
      'b/2024-01-01.nii': nifti(2),
      'b/2024-02-01.nii.gz': cut(gzipSync(nifti(3), { level: 0 })),
      'c/2024-01-01.nii': nifti(4),
      'c/2024-02-01.nii': nifti(5),
    });
    const refusals = (await cohort.skipped()).map(({ path }) => path);
    const { notes, totals } = await cohort.commit();
    expect([...refusals, ...notes].join('\n')).toMatch(/cut\.zip[^]*b\/2024-02-01\.nii\.gz/);
    expect(totals).toMatchObject({ created: 1, scansAdded: 2 });
    const mended = { 'b/2024-01-01.nii': nifti(2), 'b/2024-02-01.nii.gz': gzipSync(nifti(3)) };
    expect((await importCohort(installation, studyId, mended)).totals).toMatchObject({
      created: 1,
      scansAdded: 2,
    });
  });
});
