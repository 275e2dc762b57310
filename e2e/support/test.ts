import { test as base, expect, type BrowserContext, type Page } from '@playwright/test';
import { copyEmptyCluster } from '@/lib/testing/empty-cluster';
import { Installation } from './installation';
import { OriginGuard } from './origin-guard';

interface Fixtures {
  /** Not yet started. */
  installation: Installation;
  /** Fails the test if any of its pages or workers reaches beyond the app's origin or violates its policy. */
  originGuard: OriginGuard;
  /** A page in a browser profile of its own, as for another person. */
  newPage(): Promise<Page>;
}

export const test = base.extend<Fixtures>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async installation({}, use, info) {
    const installation = new Installation();
    await copyEmptyCluster(installation.dataFolder);
    await use(installation);
    if (info.status !== info.expectedStatus) console.error(installation.output);
    await installation.remove();
  },
  // eslint-disable-next-line no-empty-pattern -- As above.
  async originGuard({}, use) {
    const guard = new OriginGuard();
    await use(guard);
    expect(guard.findings, "requests beyond the app's origin, and violations of its policy").toEqual([]);
  },
  async context({ context, originGuard }, use) {
    originGuard.watch(context);
    await use(context);
  },
  async newPage({ browser, originGuard }, use) {
    const contexts: BrowserContext[] = [];
    const uncaught: string[] = [];
    await use(async () => {
      const context = await browser.newContext();
      contexts.push(context);
      originGuard.watch(context);
      context.on('weberror', (failure) => uncaught.push(failure.error().stack ?? String(failure.error())));
      return context.newPage();
    });
    for (const context of contexts) await context.close();
    expect(uncaught, 'errors that no code of the page caught').toEqual([]);
  },
});

export { expect };
