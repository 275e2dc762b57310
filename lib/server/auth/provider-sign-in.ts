import { randomUUID } from 'node:crypto';
import { email as emailSchema } from '@/lib/contracts/accounts';
import { isApiError } from '@/lib/contracts/api-error';
import { PROBLEM_PARAMETER, signInApi, type ProviderProblem } from '@/lib/contracts/sign-in';
import { label } from '@/lib/contracts/values';
import type { App } from '../app';
import { audit } from '../audit';
import { defineUseCase, type Exchange } from '../use-case';
import type { Actor } from './actor';
import { admit } from './admit';
import { requireInvitation, spendInvitation } from './joining';
import type { Identity } from './oidc-client';
import {
  accountProviderOf,
  endTrip,
  logProviderFailure,
  redirectUriOf,
  requireProvider,
  startTrip,
  type Trip,
} from './provider-trip';

export const startAtProvider = defineUseCase(
  signInApi.startAtProvider,
  async (app, _, { providerId, ...errand }, exchange) => {
    if (errand.invitation) await requireInvitation(app, exchange, errand.invitation.token);
    return startTrip(app, exchange, providerId, errand);
  },
);

interface Arrival {
  app: App;
  actor: Actor;
  exchange: Exchange;
  trip: Trip;
  identity: Identity;
  account: { providerId: string; accountId: string };
}
type Outcome = { page: string } | ProviderProblem;

/** The person has shown that they hold both. An email alone never links anything. */
function link({ app, actor, trip, account }: Arrival, userId: string): Promise<Outcome> {
  return app.prisma.$transaction(async (tx) => {
    if (actor.user?.id !== userId) return 'expired';
    const data = [{ id: randomUUID(), userId, ...account }];
    if ((await tx.account.createMany({ data, skipDuplicates: true })).count > 0) {
      const detail = { provider: trip.providerId };
      await audit(tx, actor, { action: 'provider.link', subjectId: userId, studyId: null, detail });
    }
    return (await tx.account.count({ where: { userId, ...account } })) > 0
      ? { page: trip.returnTo }
      : 'linkedElsewhere';
  });
}

async function join({ app, actor, exchange, trip, identity, account }: Arrival): Promise<Outcome> {
  if (!trip.invitation) return 'unknown';
  const email = emailSchema.safeParse(identity.email).data;
  if (!email || !identity.isEmailVerified) return 'unverified';
  const { token, ...experience } = trip.invitation;
  const name = label.safeParse(identity.name).data ?? email.split('@')[0];
  try {
    const { userId, studyId } = await spendInvitation(app, token, {
      ...experience,
      name,
      email,
      signsInWith: account,
    });
    await admit(app, actor, exchange, userId);
    return { page: studyId ? `/studies/${studyId}` : '/' };
  } catch (error) {
    if (isApiError(error) && error.code === 'conflict') return 'emailTaken';
    if (isApiError(error) && error.code === 'notFound') return 'spentLink';
    throw error;
  }
}

async function arrive(arrival: Arrival): Promise<Outcome> {
  const { app, actor, exchange, trip, account } = arrival;
  if (trip.linkToUserId) return link(arrival, trip.linkToUserId);
  const user = await app.prisma.user.findFirst({ where: { accounts: { some: account } } });
  if (!user) return join(arrival);
  if (user.deactivatedAt) return 'deactivated';
  // With an invitation they are led back to it, and accept it once they are signed in.
  await admit(app, actor, exchange, user.id);
  return { page: trip.returnTo };
}

function withProblem(page: string, problem: ProviderProblem): string {
  const [, path, query, hash] = /^([^?#]*)([^#]*)(.*)$/.exec(page) ?? [];
  const parameters = new URLSearchParams(query);
  parameters.set(PROBLEM_PARAMETER, problem);
  return `${path}?${parameters}${hash}`;
}

export const returnFromProvider = defineUseCase(
  signInApi.returnFromProvider,
  async (app, actor, { providerId }, exchange) => {
    const provider = requireProvider(app, providerId);
    const callback = new URL(redirectUriOf(app, exchange, providerId) + new URL(exchange.request.url).search);
    const trip = endTrip(app, exchange, providerId, callback.searchParams.get('state'));
    let outcome: Outcome = 'expired';
    if (trip) {
      const { identityAt } = await import('./oidc-client');
      const identity = await identityAt(provider, callback, trip.checks).catch((error: unknown) =>
        logProviderFailure(providerId, error),
      );
      if (identity) {
        const account = { providerId: accountProviderOf(provider), accountId: identity.subject };
        outcome = await arrive({ app, actor, exchange, trip, identity, account });
      } else outcome = callback.searchParams.has('error') ? 'refused' : 'failed';
    }
    const location = typeof outcome === 'string' ? withProblem(trip?.returnTo ?? '/', outcome) : outcome.page;
    return new Response(null, { status: 303, headers: { location } });
  },
);
