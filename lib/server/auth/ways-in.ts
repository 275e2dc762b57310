import { ApiError } from '@/lib/contracts/api-error';
import { signInApi } from '@/lib/contracts/sign-in';
import { audit } from '../audit';
import { requirePerson } from '../people/accounts';
import { defineUseCase } from '../use-case';
import { addressOf } from './client-address';
import { freshSecondsLeft, requireFreshSignIn } from './live-session';
import { PASSWORD_PROVIDER } from './password-check';
import { requireAdministrator } from './permissions';
import { accountProviderOf, redirectUriOf, requireProvider, startTrip } from './provider-trip';
import { checkSecrets } from './stored-secrets';

export const getWays = defineUseCase(signInApi.ways, async ({ prisma, auth }, actor) => {
  const { accounts, secondFactor } = await prisma.user.findUniqueOrThrow({
    where: { id: requirePerson(actor).id },
    include: { accounts: true, secondFactor: true },
  });
  const has = (provider: string): boolean => accounts.some(({ providerId }) => providerId === provider);
  return {
    hasPassword: has(PASSWORD_PROVIDER),
    providers: auth.settings.providers.map((each) => ({
      id: each.id,
      name: each.name,
      isLinked: has(accountProviderOf(each)),
    })),
    twoStep: secondFactor?.confirmedAt ? { recoveryCodesLeft: secondFactor.recoveryHashes.length } : null,
    freshSecondsLeft: freshSecondsLeft(actor),
  };
});

export const linkProvider = defineUseCase(
  signInApi.linkProvider,
  async (app, actor, { providerId }, exchange) =>
    startTrip(app, exchange, providerId, {
      returnTo: '/profile',
      linkToUserId: requireFreshSignIn(actor).id,
    }),
);

export const unlinkProvider = defineUseCase(signInApi.unlinkProvider, (app, actor, { providerId }) =>
  app.prisma.$transaction(async (tx) => {
    const userId = requireFreshSignIn(actor).id;
    const where = { userId, providerId: accountProviderOf(requireProvider(app, providerId)) };
    if ((await tx.account.deleteMany({ where })).count === 0) return {};
    const usable = [PASSWORD_PROVIDER, ...app.auth.settings.providers.map(accountProviderOf)];
    if ((await tx.account.count({ where: { userId, providerId: { in: usable } } })) === 0)
      throw new ApiError('conflict', 'This is your only way to sign in. Link another provider first.');
    await audit(tx, actor, {
      action: 'provider.unlink',
      subjectId: userId,
      studyId: null,
      detail: { provider: providerId },
    });
    return {};
  }),
);

export const getSignInSettings = defineUseCase(signInApi.settings, async (app, actor, _, exchange) => {
  requireAdministrator(actor);
  const { providers, idleSeconds } = app.auth.settings;
  return {
    providers: providers.map(({ id, name, issuer }) => ({
      id,
      name,
      issuer,
      redirectUri: redirectUriOf(app, exchange, id),
    })),
    idleSeconds,
    address: addressOf(exchange.request),
    secrets: await checkSecrets(app.prisma),
  };
});
