import type { Page } from '@playwright/test';

export interface Received {
  path: string;
  /** The address, the headers and the body. */
  text: string;
  body: string;
}

/** Records all that a browser profile receives, in its workers too. Each reply passes through here on its way. */
export async function recordTraffic(page: Page): Promise<Received[]> {
  const received: Received[] = [];
  await page.context().route('**/*', async (route) => {
    try {
      const response = await route.fetch();
      const body = (await response.body()).toString();
      const url = decodeURIComponent(response.url());
      received.push({
        path: new URL(url).pathname,
        body,
        text: `${url}\n${JSON.stringify(response.headers())}\n${body}`,
      });
      await route.fulfill({ response });
    } catch {
      // The page has moved on, and so receives nothing.
      await route.abort().catch(() => {});
    }
  });
  return received;
}

/** Each secret that was received, with the first address that gave it away. */
export const leaks = (received: Received[], secrets: (string | RegExp)[]): string[] =>
  secrets.flatMap((secret) => {
    const found = received.find(({ text }) =>
      typeof secret === 'string' ? text.includes(secret) : secret.test(text),
    );
    return found ? `${secret} in ${found.path}` : [];
  });
