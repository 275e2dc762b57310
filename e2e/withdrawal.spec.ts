import { readingApi } from '@/lib/contracts/reading';
import { releasesApi } from '@/lib/contracts/releases';
import { expectAccessible } from './support/accessibility';
import { importPhantomPair } from './support/pairs';
import { whenShown } from './support/panes';
import { whenSaved, saveStatus } from './support/reads';
import { enrol } from './support/studies';
import { expect, test } from './support/test';

const STUDY = 'Withdrawal';

test('a PI withdraws a patient whose case a reader has open, with an edit still held', async ({
  installation,
  newPage,
}) => {
  await installation.start();
  const { studyId } = await importPhantomPair(installation, STUDY);
  const { page: pi, api } = await enrol(await newPage(), installation, STUDY, 'pi', 'Study Lead');
  await api(releasesApi.create, { studyId, name: 'First', withUnreviewed: true });
  await expect.poll(async () => (await api(releasesApi.list, { studyId })).releases[0].state).toBe('frozen');

  const { page: reader, ...own } = await enrol(
    await newPage(),
    installation,
    STUDY,
    'physician',
    'Reader One',
  );
  const { nextAssignmentId } = await own.api(readingApi.worklist, { studyId });
  await reader.goto(`${installation.url}/read/${nextAssignmentId}`);
  // A decoder that loses the network while it starts throws an error that the page cannot catch.
  await whenShown(reader);
  await whenSaved(reader);
  await reader.context().setOffline(true);
  await reader.getByRole('textbox', { name: 'Comment' }).fill('Quotes the patient.');
  await expect(saveStatus(reader)).toHaveText(/edits held/);

  await pi.goto(`${installation.url}/studies/${studyId}/patients`);
  await pi.getByRole('button', { name: 'Withdraw P0001' }).click();
  const dialog = pi.getByRole('dialog');
  await expect(dialog).toContainText(/Case 1.*2 scans.*Release 1 will lose them/);
  await expectAccessible(pi, 'the dialog of a withdrawal');
  await dialog.getByRole('radio', { name: 'Consent withdrawn' }).click();
  const erase = dialog.getByRole('button', { name: 'Withdraw and erase' });
  await expect(erase).toBeDisabled();
  await dialog.getByLabel(/To confirm, type P0001/).fill('P0001');
  await erase.click();
  await expect(pi.getByRole('region', { name: '1 withdrawn patient' })).toContainText(/Study Lead.*Erased/);
  await pi.goto(`${installation.url}/studies/${studyId}/releases`);
  await expect(pi.getByRole('article', { name: 'First' })).toContainText('P0001 was withdrawn');

  await reader.context().setOffline(false);
  await expect(reader.getByText('This case’s patient has been withdrawn')).toBeVisible();
  await expect(reader.getByRole('textbox')).toHaveCount(0);
  expect(await reader.evaluate(() => JSON.stringify(localStorage))).not.toContain('Quotes');
});
