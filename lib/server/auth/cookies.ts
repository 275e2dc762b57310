import { parseCookies } from 'better-auth/cookies';
import { API_ROOT } from '@/lib/contracts/endpoint';
import type { App } from '../app';
import type { Exchange } from '../use-case';

const isSecure = ({ config }: App): boolean => config.publicUrl?.startsWith('https:') ?? false;
const fullName = (app: App, name: string): string => `${isSecure(app) ? '__Secure-' : ''}deltaread.${name}`;

export const readCookie = (app: App, { request }: Exchange, name: string): string =>
  parseCookies(request.headers.get('cookie') ?? '').get(fullName(app, name)) ?? '';

/** For the cookies beside the session's. The value must need no escaping. */
export function setCookie(app: App, exchange: Exchange, name: string, value: string, seconds: number): void {
  const attributes = `Max-Age=${seconds}; Path=${API_ROOT}; HttpOnly; SameSite=Lax${isSecure(app) ? '; Secure' : ''}`;
  exchange.replyHeaders.append('set-cookie', `${fullName(app, name)}=${value}; ${attributes}`);
}
