import { readout, whenShown } from './support/panes';
import { enterDemo } from './support/people';
import { answerAll, openStep, startReading, submit } from './support/reads';
import { expect, test } from './support/test';

test('a newcomer reads a demo case, runs DeltaMed, reloads and submits', async ({
  installation,
  newPage,
}) => {
  await installation.start({ flags: ['--demo'] });
  const page = await newPage();
  const asked = new Set<string>();
  page.context().on('request', (request) => asked.add(new URL(request.url()).origin));
  await enterDemo(page, installation.url, 'Physician');
  await startReading(page);
  await expect(page.getByText('Synthetic').first()).toBeVisible();
  await expect(page.getByRole('tabpanel').getByRole('radio', { checked: true })).toHaveCount(0);

  await openStep(page, 'DeltaMed');
  await page.getByRole('button', { name: 'Run DeltaMed' }).click();
  await expect(page.getByText(/Ran in this browser on WebAssembly/)).toBeVisible({ timeout: 300_000 });
  const opening = await readout(page, 'followup', 'slice').innerText();
  await page.keyboard.press('e');
  await expect(readout(page, 'followup', 'slice')).not.toHaveText(opening);
  await page.keyboard.press('a');
  await expect(
    page.getByRole('list', { name: 'Model events' }).getByRole('button', { name: 'Added' }),
  ).toHaveCount(1);

  await answerAll(page, 4);
  const slice = await readout(page, 'followup', 'slice').innerText();
  await page.reload();
  await whenShown(page);
  await expect(readout(page, 'followup', 'slice')).toHaveText(slice);
  await expect(page.getByRole('textbox', { name: 'Answer' }).first()).toHaveValue('On the right.');

  await submit(page);
  await whenShown(page);
  expect([...asked]).toEqual([installation.url]);
});
