import { accountsApi } from '@/lib/contracts/accounts';
import { ApiError } from '@/lib/contracts/api-error';
import type { App } from '../app';
import { audit } from '../audit';
import { defineUseCase, type Exchange } from '../use-case';
import type { Actor } from './actor';
import { admit } from './admit';
import { markActive, timeLeftOf } from './live-session';
import { isPasswordOf } from './password-check';

export const mayUseDemo = (app: App, actor: Pick<Actor, 'isLocal'>): boolean =>
  actor.isLocal && app.config.demo !== 'off';

export const hasAdministrator = async (app: App): Promise<boolean> =>
  (await app.prisma.user.count({ where: { isAdmin: true, deactivatedAt: null } })) > 0;

export const checkHealth = defineUseCase(accountsApi.health, async (app) => {
  await app.prisma.$queryRaw`SELECT 1`;
  return { status: 'ok' as const };
});

export const getSession = defineUseCase(accountsApi.session, async (app, actor) => ({
  user: actor.user,
  demoOffered: mayUseDemo(app, actor) && (await app.prisma.study.count({ where: { isDemo: true } })) > 0,
  hasAdministrator: await hasAdministrator(app),
  needsCode: actor.session?.awaitsCode ?? false,
  providers: app.auth.settings.providers.map(({ id, name }) => ({ id, name })),
  timeLeft: actor.user && actor.session ? timeLeftOf(app, actor.session) : null,
}));

export const stayActive = defineUseCase(accountsApi.stayActive, async (app, { user, session }) => {
  if (!user || !session) throw new ApiError('signedOut', 'Sign in to go on.');
  return timeLeftOf(app, await markActive(app, session));
});

export const signIn = defineUseCase(accountsApi.signIn, async (app, actor, { email, password }, exchange) => {
  const isRight = await isPasswordOf(app, exchange, email, password);
  const user = await app.prisma.user.findUnique({ where: { email } });
  if (user && isRight) return admit(app, actor, exchange, user.id);
  if (user)
    await audit(app.prisma, user.id, { action: 'session.wrongPassword', subjectId: user.id, studyId: null });
  throw new ApiError('signedOut', 'That email and password do not match an account.');
});

/** The browser's cache holds the frames. Not "storage", which may hold edits that the server lacks. */
function emptyCache({ replyHeaders }: Exchange): Record<string, never> {
  replyHeaders.set('clear-site-data', '"cache"');
  return {};
}

export const signOut = defineUseCase(accountsApi.signOut, async (app, _actor, _input, exchange) => {
  await app.auth.signOut(exchange);
  return emptyCache(exchange);
});

export const clearCache = defineUseCase(accountsApi.clearCache, async (_app, _actor, _input, exchange) =>
  emptyCache(exchange),
);

export const signInToDemo = defineUseCase(
  accountsApi.signInToDemo,
  async (app, actor, { role }, exchange) => {
    const member =
      mayUseDemo(app, actor) &&
      (await app.prisma.member.findFirst({
        where: { role, study: { isDemo: true }, user: { kind: 'demo' } },
      }));
    if (!member) throw new ApiError('forbidden', 'The demo is not offered here.');
    await admit(app, actor, exchange, member.userId);
    return { studyId: member.studyId };
  },
);
