import type { Admission } from '@/lib/contracts/accounts';
import { ApiError } from '@/lib/contracts/api-error';
import { PROVIDER_PROBLEMS } from '@/lib/contracts/sign-in';
import type { App } from '../app';
import { audit } from '../audit';
import type { Exchange } from '../use-case';
import type { Actor } from './actor';
import type { NewSession } from './better-auth';
import { rememberBrowser } from './known-browser';
import { requireUser } from './permissions';

/** Always a new one, so that a cookie which was known before a step is worth nothing after it. */
async function replaceSession(
  app: App,
  actor: Actor,
  exchange: Exchange,
  session: NewSession,
): Promise<void> {
  const { userId } = session;
  await app.auth.startSession(exchange, session);
  await app.prisma.session.deleteMany({
    where: { OR: [{ id: actor.session?.id ?? '' }, { userId, expiresAt: { lt: new Date() } }] },
  });
}

/** For a person who is signed in already. No code was asked for, so it is no fresher than the old one. */
export const renewSession = (app: App, actor: Actor, exchange: Exchange): Promise<void> =>
  replaceSession(app, actor, exchange, {
    userId: requireUser(actor).id,
    awaitsCode: false,
    times: actor.session,
  });

/**
 * Every way in ends here: a password, a provider, an invitation, a reset link and the demo.
 * So none of them can skip the code.
 */
export async function admit(
  app: App,
  actor: Actor,
  exchange: Exchange,
  userId: string,
  { gaveCode = false } = {},
): Promise<Admission> {
  const user = await app.prisma.user.findUniqueOrThrow({
    where: { id: userId },
    include: { secondFactor: true },
  });
  if (user.deactivatedAt) throw new ApiError('signedOut', PROVIDER_PROBLEMS.deactivated);
  const needsCode = Boolean(user.secondFactor?.confirmedAt) && !gaveCode;
  await replaceSession(app, actor, exchange, { userId, awaitsCode: needsCode });
  if (!needsCode && user.kind === 'person') {
    rememberBrowser(app, exchange, user.email);
    await audit(app.prisma, userId, { action: 'session.signIn', subjectId: userId, studyId: null });
  }
  return { needsCode };
}
