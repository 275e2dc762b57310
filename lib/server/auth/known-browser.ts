import { createHmac, randomBytes } from 'node:crypto';
import type { App } from '../app';
import type { Exchange } from '../use-case';
import { readCookie, setCookie } from './cookies';

// The cookie is the browser's own random id, then a mark for each account that has signed in from it.
const COOKIE = 'browser';
const MOST_MARKS = 30;
const YEAR_SECONDS = 365 * 86_400;

function markOf(app: App, browserId: string, email: string): string {
  const hmac = createHmac('sha256', app.auth.keyFor('known browsers'));
  return hmac.update(`${browserId} ${email}`).digest('base64url').slice(0, 16);
}

const partsOf = (app: App, exchange: Exchange): string[] =>
  readCookie(app, exchange, COOKIE).match(/[\w-]{16}/g) ?? [];

/** The browser's id, if this account has signed in from it before. */
export function knownBrowser(app: App, exchange: Exchange, email: string): string | null {
  const [browserId, ...marks] = partsOf(app, exchange);
  return browserId && marks.includes(markOf(app, browserId, email)) ? browserId : null;
}

export function rememberBrowser(app: App, exchange: Exchange, email: string): void {
  const [browserId = randomBytes(12).toString('base64url'), ...marks] = partsOf(app, exchange);
  const mark = markOf(app, browserId, email);
  const kept = [...marks.filter((other) => other !== mark), mark].slice(-MOST_MARKS);
  setCookie(app, exchange, COOKIE, [browserId, ...kept].join('.'), YEAR_SECONDS);
}
