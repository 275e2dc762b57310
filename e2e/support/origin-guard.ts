import type { BrowserContext, Page } from '@playwright/test';

const POLICY_VIOLATION = /Content[ -]Security[ -]Policy/i;

/** Null for an address that stays in the browser, such as `blob:` and `data:`. */
function originOf(address: string): string | null {
  const url = new URL(address.replace(/^ws/, 'http'));
  return /^https?:$/.test(url.protocol) ? url.origin : null;
}

/**
 * Notes each request of a browser profile's pages and workers that leaves the app's origin, and each violation of
 * the content security policy. The app is wherever the profile is first sent.
 */
export class OriginGuard {
  private readonly allowed = new Set<string | null>();
  private readonly requests: string[] = [];
  private readonly violations: string[] = [];

  /** For a server that the test itself runs and has named to the app, such as an identity provider. */
  allow(address: string): void {
    this.allowed.add(originOf(address));
  }

  get findings(): string[] {
    return [...this.requests.filter((address) => !this.allowed.has(originOf(address))), ...this.violations];
  }

  watch(context: BrowserContext): void {
    let home: string | null = null;
    const note = (address: string): void => {
      const origin = originOf(address);
      home ??= origin;
      if (origin && origin !== home) this.requests.push(address);
    };
    context.on('request', (request) => note(request.url()));
    context.on('page', (page) => {
      page.on('websocket', (socket) => note(socket.url()));
      // It fails only for a page that has already closed.
      this.watchLog(page).catch(() => {});
    });
  }

  /** The browser's own log, since Playwright's console leaves out what the browser says of a worker. */
  private async watchLog(page: Page): Promise<void> {
    const session = await page.context().newCDPSession(page);
    session.on('Log.entryAdded', ({ entry }) => {
      if (POLICY_VIOLATION.test(entry.text)) this.violations.push(entry.text);
    });
    await session.send('Log.enable');
  }
}
