import { timingSafeEqual } from 'node:crypto';
import { accountsApi } from '@/lib/contracts/accounts';
import type { Endpoint } from '@/lib/contracts/endpoint';
import { readingApi } from '@/lib/contracts/reading';
import type { App } from '../app';
import { LOCAL_HEADER } from '../http/local-request';
import { sha256 } from '../storage/blob-store';
import { OPERATOR, type Actor } from './actor';
import { API_TOKEN_PREFIX, holderOf } from './api-tokens';
import { bearerOf } from './links';
import { markActive, sessionOf } from './live-session';
import { mayUseDemo } from './session';

/** A page sends the first by the clock. The second notes the time itself. */
const NO_SIGN_OF_LIFE = [readingApi.reportVisit.path, accountsApi.stayActive.path];
const LONGEST_UNNOTED_SECONDS = 60;

/** Who sent the request: the command line, an API token, a browser's session, or nobody. */
export async function actorOf(app: App, request: Request, { method, path }: Endpoint): Promise<Actor> {
  const bearer = bearerOf(request);
  if (bearer && timingSafeEqual(Buffer.from(sha256(bearer)), Buffer.from(sha256(app.operatorToken))))
    return OPERATOR;
  const nobody = { user: null, isOperator: false, isLocal: request.headers.get(LOCAL_HEADER) === 'yes' };
  if (bearer.startsWith(API_TOKEN_PREFIX)) return { ...nobody, ...(await holderOf(app, bearer)) };

  const session = await sessionOf(app, request);
  // A demo session ends where the demo is not offered.
  if (!session || (session.user.kind !== 'person' && !mayUseDemo(app, nobody))) return nobody;
  if (session.awaitsCode) return { ...nobody, session };

  const { idleSeconds } = app.auth.settings;
  const unnotedSeconds = (Date.now() - +session.activeAt) / 1000;
  const isDue = unnotedSeconds > Math.min(LONGEST_UNNOTED_SECONDS, (idleSeconds ?? Infinity) / 10);
  const isChange = method !== 'GET' && !NO_SIGN_OF_LIFE.includes(path);
  return {
    ...nobody,
    user: session.user,
    session: isDue && isChange ? await markActive(app, session) : session,
  };
}
