import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { unzipSync } from 'fflate';
import type { Results } from '@/lib/contracts/results';
import { hasPython, recompute } from '@/lib/testing/recompute';
import { cellOf } from '@/lib/testing/result-cells';
import { expectAccessible } from './support/accessibility';
import { startWholeDemo } from './support/demo';
import { whenShown } from './support/panes';
import { enterDemo } from './support/people';
import { expect, test } from './support/test';

test("a PI goes from the demo's figures to their cases and images, and takes them into a paper", async ({
  installation,
  newPage,
}) => {
  await startWholeDemo(installation, newPage);
  const page = await enterDemo(await newPage(), installation.url, 'PI');
  const panel = (name: string | RegExp) => page.getByRole('region', { name });
  const openSection = (name: string) => page.getByRole('tab', { name }).click();
  await expect(
    panel('Checks on the readers').getByRole('row', { name: /^All(.*?\d+\/\d+){3}/ }),
  ).toBeVisible();
  await expect(page.getByText('These figures include simulated readers')).toBeVisible();

  await test.step('a number leads to its cases, a case to its images, and Back to the list', async () => {
    await panel('Agreement between readers')
      .getByRole('row', { name: /^Report: Correctness/ })
      .getByRole('button')
      .first()
      .click();
    await page.getByRole('dialog').getByRole('link', { name: 'Case 1', exact: true }).click();
    await whenShown(page);
    await expect(
      panel('Case 1: the reads side by side')
        .getByRole('columnheader', { name: /Simulated reader A/ })
        .first(),
    ).toBeVisible();
    await page.goBack();
    await page.getByRole('dialog').getByRole('button', { name: 'Close' }).click();
  });

  await test.step('the filter narrows the readers', async () => {
    await page.getByRole('button', { name: /^Readers/ }).click();
    for (const name of ['Simulated reader A', 'Simulated reader B'])
      await page.getByRole('menuitemcheckbox', { name }).click();
    await page.keyboard.press('Escape');
    await expect(panel('Physician validation').getByRole('columnheader')).toHaveText([
      'Item',
      /reader A/,
      /reader B/,
      'Both',
    ]);
    await page.getByRole('button', { name: 'Clear the filter' }).click();
  });

  await test.step('scores are uploaded', async () => {
    await openSection('Metrics');
    const buffer = Buffer.from(
      ['case,Score', ...Array.from({ length: 24 }, (_, at) => `${at + 1},${at % 7}`)].join('\n'),
    );
    await page
      .getByLabel('Table of scores')
      .setInputFiles({ name: 'scores.csv', mimeType: 'text/csv', buffer });
    await expect(
      panel(/correlation with automatic metrics/).getByRole('row', { name: /^Score/ }),
    ).toContainText(/\d\.\d\d to/);
  });

  await test.step('each chart is drawn, and has a table view', async () => {
    for (const [section, title] of [
      ['Overview', 'Ratings from 1 to 5'],
      ['Agreement', /reader by reader/],
      ['Agreement', 'Chance-corrected agreement'],
      ['Quality', /drift over time/],
      ['Metrics', /against Score/],
      ['Change events', /^Change types/],
    ] as const) {
      await openSection(section);
      await expect(panel(title).getByRole('img').locator('svg text').first()).toBeVisible();
      if (section === 'Quality') await expectAccessible(page, 'the charts');
      await panel(title).getByRole('button', { name: 'Table' }).click();
      await expect(panel(title).getByRole('cell').getByRole('button').first()).toBeVisible();
    }
    await panel(/^Change types/)
      .getByRole('button', { name: 'Chart' })
      .click();
    await panel(/^Change types/)
      .locator('svg text')
      .filter({ hasText: /^[1-9]\d*$/ })
      .first()
      .click({ force: true });
    await expect(page.getByRole('dialog').getByRole('link').first()).toBeVisible();
    await page.keyboard.press('Escape');
  });

  await test.step('a study is planned', async () => {
    await openSection('Plan');
    await page.getByRole('button', { name: 'Simulate' }).click();
    await expect(page.getByRole('status').filter({ hasText: /Plan for \d+ cases/ })).toBeVisible();
  });

  await test.step("the bundle's script reproduces the dashboard", async () => {
    await openSection('Publish');
    await expect(panel('Methods')).toContainText('Each case goes to 3 physicians');
    const downloading = page.waitForEvent('download', { timeout: 300_000 });
    await page.getByRole('button', { name: 'Download the bundle' }).click();
    const files = unzipSync(readFileSync(await (await downloading).path()));

    const api = `${installation.url}/api/v1${new URL(page.url()).pathname}`;
    const results: Results = await (await page.request.get(api)).json();
    const ratings = path.join(installation.folder, 'ratings.csv');
    writeFileSync(ratings, files['data/ratings.csv']);
    const { statistics } = await installation.json(
      'agreement',
      ratings,
      '--scale',
      'ordinal',
      '--categories',
      '1,2,3,4,5',
      '--field',
      'reportCorrectness',
    );
    expect(cellOf(results, 'agreement', 'reportCorrectness', 'gwet')).toMatchObject({
      value: statistics.gwetAc2.estimate,
      ci: statistics.gwetAc2.ci,
    });

    if (!hasPython()) return;
    const { readers } = await (await page.request.get(`${api}/methods`)).json();
    const names = new Map<string, string>(
      readers.map(({ code, name }: Record<string, string>) => [code, name]),
    );
    const { failed, figures } = await recompute(files);
    expect([failed, figures.length > 80]).toEqual([false, true]);
    for (const { table, row, column, recomputed } of figures) {
      const { value } = cellOf(results, table, row, names.get(column) ?? column);
      expect(value ?? null, `${table} ${row} ${column}`).toEqual(
        recomputed === null ? null : expect.closeTo(recomputed, 9),
      );
    }
  });
});
