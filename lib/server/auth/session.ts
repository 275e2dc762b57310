import { accountsApi } from '@/lib/contracts/accounts';
import { ApiError } from '@/lib/contracts/api-error';
import type { App } from '../app';
import { audit } from '../audit';
import { defineUseCase } from '../use-case';
import type { Actor } from './actor';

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
}));

export const signIn = defineUseCase(accountsApi.signIn, async (app, _, { email, password }, exchange) => {
  const userId = await app.auth.signIn(exchange, email, password);
  if (!userId) throw new ApiError('signedOut', 'That email and password do not match an account.');
  if ((await app.prisma.user.findUniqueOrThrow({ where: { id: userId } })).deactivatedAt) {
    await app.prisma.session.deleteMany({ where: { userId } });
    throw new ApiError('signedOut', 'This account is deactivated. An administrator can reactivate it.');
  }
  await audit(app.prisma, userId, { action: 'session.signIn', subjectId: userId, studyId: null });
  return {};
});

export const signOut = defineUseCase(accountsApi.signOut, async (app, _actor, _input, exchange) => {
  await app.auth.signOut(exchange);
  return {};
});

export const signInToDemo = defineUseCase(
  accountsApi.signInToDemo,
  async (app, actor, { role }, exchange) => {
    const member =
      mayUseDemo(app, actor) &&
      (await app.prisma.member.findFirst({
        where: { role, study: { isDemo: true }, user: { kind: 'demo' } },
      }));
    if (!member) throw new ApiError('forbidden', 'The demo is not offered here.');
    await app.auth.startSession(exchange, member.userId);
    return { studyId: member.studyId };
  },
);
