import type { z } from 'zod';
import { ApiError } from '@/lib/contracts/api-error';
import { requestFor } from '@/lib/contracts/endpoint';
import { signInApi } from '@/lib/contracts/sign-in';
import type { App } from '../app';
import { log } from '../log';
import type { Exchange } from '../use-case';
import { readCookie, setCookie } from './cookies';
import type { Checks } from './oidc-client';
import { decrypt, encrypt } from './sealing';
import type { ProviderSettings } from './settings';

const COOKIE = 'provider';
const LIFETIME_SECONDS = 600;

export interface Errand extends Omit<z.output<typeof signInApi.startAtProvider.input>, 'providerId'> {
  /** Set where a signed-in person links the provider to their account. */
  linkToUserId?: string;
}

/** A browser's visit to a provider. It travels in an encrypted cookie, so any process can take the answer. */
export interface Trip extends Errand {
  providerId: string;
  checks: Checks;
  endsAtMs: number;
}

export function requireProvider(app: App, providerId: string): ProviderSettings {
  const provider = app.auth.settings.providers.find(({ id }) => id === providerId);
  if (!provider) throw new ApiError('notFound', 'There is no such provider.');
  return provider;
}

/** Accounts are linked to the issuer, so a provider can be renamed, and a new one under an old name gets nobody. */
export const accountProviderOf = ({ issuer }: ProviderSettings): string =>
  `oidc:${issuer.replace(/\/$/, '')}`;

/** Each provider has its own, so that one's answer cannot be passed off as another's. */
export function redirectUriOf(app: App, { request }: Exchange, providerId: string): string {
  const origin = app.config.publicUrl ?? `http://${request.headers.get('host')}`;
  return origin + requestFor(signInApi.returnFromProvider, { providerId }).url;
}

/** By its codes alone, such as `invalid_client` or `ECONNREFUSED`. The rest may hold a token or an email. */
export function logProviderFailure(providerId: string, failure: unknown): void {
  const { name, code, error, cause } = Object(failure) as Partial<Record<string, unknown>>;
  const { code: causeCode, status } = Object(cause) as Partial<Record<string, unknown>>;
  const codes = [name, code, error, causeCode, status].filter(
    (word) => word && /^\w{1,50}$/.test(String(word)),
  );
  log.warn({ providerId, codes }, 'An OpenID Connect provider could not be used.');
}

export async function startTrip(
  app: App,
  exchange: Exchange,
  providerId: string,
  errand: Errand,
): Promise<{ url: string }> {
  const provider = requireProvider(app, providerId);
  const { authorisationUrl } = await import('./oidc-client');
  const { url, checks } = await authorisationUrl(provider, redirectUriOf(app, exchange, providerId)).catch(
    (error: unknown) => {
      logProviderFailure(providerId, error);
      throw new ApiError(
        'unavailable',
        `${provider.name} cannot be reached. Try again later, or tell an administrator.`,
      );
    },
  );
  const trip: Trip = { ...errand, providerId, checks, endsAtMs: Date.now() + LIFETIME_SECONDS * 1000 };
  setCookie(
    app,
    exchange,
    COOKIE,
    encrypt(app.auth.keyFor('provider trips'), JSON.stringify(trip)),
    LIFETIME_SECONDS,
  );
  return { url };
}

/** Null unless this browser set out for this provider, with this state, a short while ago. */
export function endTrip(app: App, exchange: Exchange, providerId: string, state: string | null): Trip | null {
  const text = decrypt(app.auth.keyFor('provider trips'), readCookie(app, exchange, COOKIE));
  const trip = JSON.parse(text ?? 'null') as Trip | null;
  if (trip?.providerId !== providerId || trip.checks.state !== state || trip.endsAtMs < Date.now())
    return null;
  setCookie(app, exchange, COOKIE, '', 0);
  return trip;
}
