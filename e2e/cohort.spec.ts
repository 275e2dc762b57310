import { readFileSync } from 'node:fs';
import path from 'node:path';
import { zipSync } from 'fflate';
import { patientsApi } from '@/lib/contracts/patients';
import { studiesApi } from '@/lib/contracts/studies';
import { writeNifti } from '@/lib/formats/scans/nifti/write-nifti';
import { csv, numberedPhantom, series } from '@/lib/testing/cohort-files';
import { hasOrthanc, startOrthanc } from '@/lib/testing/test-orthanc';
import { writeFiles } from '@/lib/testing/write-dicom';
import { expectAccessible } from './support/accessibility';
import { join, openTab } from './support/people';
import { apiOf } from './support/studies';
import { expect, test } from './support/test';

const COHORT = {
  ...series('MRN-1', '20240101', 1, { ConvolutionKernel: 'B30f' }),
  ...series('MRN-1', '20240101', 2, { SeriesNumber: 3, ConvolutionKernel: 'B70f' }),
  'export/later.zip': zipSync(series('MRN-1', '20240407', 3, { ConvolutionKernel: 'B70f' })),
  'export/cut.zip': zipSync(series('MRN-2', '20240101', 4)).subarray(0, 900),
  'undated/baseline.nii': writeNifti(numberedPhantom(5)),
  'undated/followup.nii': writeNifti(numberedPhantom(3, [0, 0, 4])),
  'ris.csv': csv('Who;When;What', 'MRN-1;2024-04-07;The nodule has grown. Signed by Dr. Example.'),
};

test('a PI brings in a cohort from the page and from the command line', async ({ installation, newPage }) => {
  const folder = writeFiles(path.join(installation.folder, 'disk', 'cohort'), COHORT);
  await installation.start({ environment: { DELTAREAD_IMPORT_ROOTS: path.dirname(folder) } });
  const command = [
    'import',
    folder,
    '--study',
    'Cohort',
    '--map',
    'Who=patient',
    '--map',
    'When=date',
    '--map',
    'What=text',
  ];

  await test.step('the command line previews, and will not guess an order', async () => {
    expect(await installation.run(...command, '--dry-run')).toMatch(
      /MRN-1 +2024-01-01 +2024-04-07 +1[^]*order to confirm[^]*cut\.zip/,
    );
    await expect(installation.run(...command)).rejects.toMatchObject({
      code: 1,
      stderr: expect.stringContaining('--confirm-order'),
    });
    await expect(installation.run(...command, '--patient', 'x')).rejects.toMatchObject({ code: 2 });
  });

  const pi = await join(await newPage(), await installation.invitation('Cohort', 'pi'), 'Investigator One');
  await test.step('an upload that a killed server broke off goes on where it stopped', async () => {
    const sent: string[] = [];
    await pi.route('**/files?*', (route) => {
      const name = new URL(route.request().url()).searchParams.get('path')!;
      return name.endsWith('ris.csv') && !sent.includes('again')
        ? undefined
        : (sent.push(name), route.continue());
    });
    await openTab(pi, 'Import');
    await pi.getByLabel('Cohort: folder').setInputFiles(folder);
    await pi.getByRole('button', { name: 'Preview cohort' }).click();
    await expect(pi.getByRole('progressbar', { name: 'Upload' })).toHaveAttribute('aria-valuenow', '99');
    await pi.getByRole('button', { name: 'Pause' }).click();
    await installation.stop('SIGKILL');
    await installation.start();
    await pi.reload();
    await expect(pi.getByText('An upload is unfinished.')).toBeVisible();
    sent.splice(0, Infinity, 'again');
    await pi.getByLabel('Cohort: folder').setInputFiles(folder);
    await pi.getByRole('button', { name: 'Preview cohort' }).click();
    await expect(pi.getByRole('heading', { name: 'Check the cohort' })).toBeVisible();
    expect(sent).toEqual(['again', 'cohort/ris.csv']);
  });

  await test.step('the preview shows what was found, and takes the PI’s choices', async () => {
    await expect(pi.getByRole('row', { name: /cut\.zip.*truncated/ })).toBeVisible();
    for (const [column, field] of [
      ['Who', 'patient'],
      ['When', 'date'],
      ['What', 'text'],
    ])
      await pi.getByLabel(`What ${column} holds`).selectOption(field);
    await pi.getByRole('button', { name: 'Use these columns' }).click();
    const dated = pi.getByRole('article', { name: 'MRN-1' });
    await expect(dated).toContainText('97 days apart · 1 report');
    await expect(dated).toContainText('"Example" (name)');
    await dated.getByRole('img').first().scrollIntoViewIfNeeded();
    await expect(dated.getByRole('img').first()).toHaveJSProperty('naturalWidth', 192);
    await expectAccessible(pi, 'the preview');
    const kernels = dated.getByLabel('Series');
    await kernels.selectOption({ index: 0 });
    await expect(dated).toContainText('the kernels are B30f and B70f');

    const commit = pi.getByRole('button', { name: 'Import 2 cases' });
    await expect(commit).toBeDisabled();
    await pi
      .getByRole('article', { name: 'undated' })
      .getByRole('button', { name: 'Confirm this order' })
      .click();
    await commit.click();
    await expect(pi.getByText('The cohort is imported.')).toBeVisible({ timeout: 120_000 });
  });

  await test.step('the patients have pseudonyms, splits and a key', async () => {
    await pi.getByRole('link', { name: 'See the patients' }).click();
    await expect(pi.getByText('The same pixels are filed under the patients P0001, P0002.')).toBeVisible();
    await pi.getByRole('button', { name: 'Draw splits' }).click();
    await pi.getByRole('button', { name: 'Draw', exact: true }).click();
    await expect(pi.getByRole('row', { name: /P0002 train/ })).toBeVisible();
    await expect(pi.locator('body')).not.toContainText('MRN-1');
    await pi.getByRole('button', { name: 'Show the key' }).click();
    await expect(pi.getByRole('row', { name: /P0001 MRN-1 -\d+ days/ })).toBeVisible();
    const download = pi.waitForEvent('download');
    await pi.getByRole('link', { name: 'Download the key table' }).click();
    expect(readFileSync(await (await download).path(), 'utf8')).toMatch(
      /P0001,MRN-1,-\d+,train,1,2,2024-04-07/,
    );
  });

  await test.step('the same folder, named on the server or on the command line, adds nothing', async () => {
    await openTab(pi, 'Import');
    await pi.getByRole('radio', { name: 'A folder on the server' }).click();
    await pi.getByLabel('Folder or zip on the server').fill(folder);
    await pi.getByRole('button', { name: 'Preview cohort' }).click();
    await expect(pi.getByText('Already a case')).toHaveCount(2);
    await pi.getByRole('button', { name: 'Discard' }).click();
    await expect(pi.getByText('The import was cancelled.')).toBeVisible();
    const { totals } = await installation.json(...command);
    expect(totals).toMatchObject({ created: 0, known: 2, scansAdded: 0, scansCorrected: 0, reportsAdded: 0 });
  });
});

test('a PI pulls two exams from a PACS, and corrects the order of two exams of one day', async ({
  installation,
  newPage,
}) => {
  test.skip(!hasOrthanc());
  const again = series('MRN-7', '20240101', 2, {
    StudyInstanceUID: '2.25.7',
    FrameOfReferenceUID: '2.25.8',
    SeriesNumber: 3,
  });
  const pacs = await startOrthanc({
    ...series('MRN-7', '20240101', 1),
    ...again,
    ...series('MRN-8', '20240101', 3),
  });
  try {
    const { url, authorization } = pacs.config;
    await installation.start({
      environment: { DELTAREAD_DICOMWEB_URL: url, DELTAREAD_DICOMWEB_AUTHORIZATION: authorization },
    });
    const pi = await join(await newPage(), installation.administratorLink, 'Investigator One');
    const { studyId } = await apiOf(pi, installation)(studiesApi.create, {
      name: 'From the PACS',
      deltaMed: 'off',
    });
    await pi.goto(`${installation.url}/studies/${studyId}/import`);
    await pi.getByRole('radio', { name: 'The PACS' }).click();
    await pi.getByLabel('Record numbers').fill('MRN-7');
    await pi.getByRole('button', { name: 'Search' }).click();
    await pi.getByLabel('All exams found').check();
    await expect(pi.getByText('2 exams to pull.')).toBeVisible();
    await pi.getByRole('button', { name: 'Preview cohort' }).click();
    await pi.getByRole('button', { name: 'Confirm this order' }).click();
    await pi.getByRole('button', { name: 'Import 1 case' }).click();
    await pi.getByRole('link', { name: 'See the patients' }).click();

    const followupExam = async () =>
      (await apiOf(pi, installation)(patientsApi.list, { studyId })).patients[0].cases[0].followupExamId;
    const before = await followupExam();
    await pi.getByRole('button', { name: 'Turn Case 1 round' }).click();
    await pi.getByRole('radio', { name: /^They move/ }).click();
    await pi.getByRole('dialog').getByRole('button', { name: 'Turn round' }).click();
    await expect(pi.getByRole('dialog')).toBeHidden();
    expect(await followupExam()).not.toBe(before);
  } finally {
    await pacs.stop();
  }
});
