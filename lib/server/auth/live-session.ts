import type { TimeLeft, User } from '@/lib/contracts/accounts';
import { ApiError } from '@/lib/contracts/api-error';
import type { App } from '../app';
import { Prisma } from '../db/generated/client';
import { queryPrepared } from '../db/prepared';
import { requirePerson } from '../people/accounts';
import type { Actor, LiveSession } from './actor';

const CODE_WAIT_MS = 10 * 60_000;
const FRESH_MS = 15 * 60_000;

export function timeLeftOf(app: App, { activeAt, expiresAt }: LiveSession): TimeLeft {
  const { idleSeconds } = app.auth.settings;
  const idleEndMs = +activeAt + (idleSeconds ?? Infinity) * 1000;
  const secondsLeft = (Math.min(idleEndMs, +expiresAt) - Date.now()) / 1000;
  return { secondsLeft, idleSeconds, canExtend: idleEndMs < +expiresAt };
}

type Row = Omit<LiveSession, 'user'> & Omit<User, 'id'> & { userId: string };

/** Nearly every request comes through here, so it is one query. */
export async function sessionOf(app: App, request: Request): Promise<LiveSession | undefined> {
  const token = app.auth.sessionToken(request);
  if (!token) return;
  const [row] = await queryPrepared<Row>(
    app.prisma,
    Prisma.sql`
    SELECT s.id, s."createdAt", s."activeAt", s."expiresAt", s."awaitsCode",
      s."userId", u.name, u.email, u.kind::text, u."isAdmin"
    FROM "Session" s JOIN "User" u ON u.id = s."userId"
    WHERE s.token = ${token} AND u."deactivatedAt" IS NULL`,
  );
  if (!row) return;
  const { userId, name, email, kind, isAdmin, ...rest } = row;
  const session = { ...rest, user: { id: userId, name, email, kind, isAdmin } };
  const hasWaitedTooLong = session.awaitsCode && Date.now() - +session.createdAt > CODE_WAIT_MS;
  return hasWaitedTooLong || timeLeftOf(app, session).secondsLeft <= 0 ? undefined : session;
}

export async function markActive(app: App, session: LiveSession): Promise<LiveSession> {
  const activeAt = new Date();
  await app.prisma.session.updateMany({ where: { id: session.id }, data: { activeAt } });
  return { ...session, activeAt };
}

export const freshSecondsLeft = ({ session }: Actor): number =>
  session ? Math.max(0, +session.createdAt + FRESH_MS - Date.now()) / 1000 : 0;

/** For what would outlast the session. Someone who finds a computer signed in must not be able to stay. */
export function requireFreshSignIn(actor: Actor): User {
  const user = requirePerson(actor);
  if (freshSecondsLeft(actor) === 0) throw new ApiError('forbidden', 'Sign in again to change this.');
  return user;
}
