import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';

const WCAG_22_AA = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];

/** Runs every WCAG 2.2 A and AA rule of axe on the page as it stands. The test goes on, to report other pages too. */
export async function expectAccessible(page: Page, name = new URL(page.url()).pathname): Promise<void> {
  // After a link, Next sets the title a moment later than the content.
  await expect(page).toHaveTitle(/\S/);
  // Half-way through a fade, text has too little contrast.
  await page.waitForFunction(() => !document.getAnimations().some((each) => each instanceof CSSTransition));
  const { violations } = await new AxeBuilder({ page })
    .options({ resultTypes: ['violations'] })
    .withTags(WCAG_22_AA)
    // The other mode opens a page for each run, for the sake of frames, which the app has none of.
    .setLegacyMode()
    .analyze();
  const faults = violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
  );
  expect.soft(faults, `WCAG 2.2 AA on ${name}`).toEqual([]);
}

/** At 320 pixels, as at 400% zoom, only a table or a toolbar may scroll sideways, and never the page. */
export async function expectToReflow(page: Page, name: string): Promise<void> {
  const size = page.viewportSize()!;
  await page.setViewportSize({ width: 320, height: size.height });
  await expect.soft
    .poll(() => page.evaluate(() => document.documentElement.scrollWidth), {
      message: `the width of ${name}`,
      timeout: 10_000,
    })
    .toBeLessThanOrEqual(320);
  await page.setViewportSize(size);
}
