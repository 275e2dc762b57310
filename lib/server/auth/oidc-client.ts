import * as oidc from 'openid-client';
import type { ProviderSettings } from './settings';

const TIMEOUT_SECONDS = 10;
/** Asking for a limit obliges the provider to say when the person signed in. */
const SIGN_IN_AGE_SECONDS = 300;
const DISCOVERY_LIFETIME_MS = 3_600_000;

/** What ties a provider's answer to the browser that asked for it. */
export interface Checks {
  state: string;
  nonce: string;
  verifier: string;
}

export interface Identity {
  subject: string;
  name: unknown;
  email: unknown;
  isEmailVerified: boolean;
}

async function discover({ issuer, clientId, clientSecret }: ProviderSettings): Promise<oidc.Configuration> {
  // The standard's default is the Basic header, but some providers take the secret only in the body.
  const authenticate: oidc.ClientAuth = (server, ...request) => {
    const takesBasic = server.token_endpoint_auth_methods_supported?.includes('client_secret_basic') ?? true;
    (takesBasic ? oidc.ClientSecretBasic : oidc.ClientSecretPost)(clientSecret)(server, ...request);
  };
  return oidc.discovery(new URL(issuer), clientId, undefined, authenticate, {
    timeout: TIMEOUT_SECONDS,
    // The settings allow plain HTTP only on loopback.
    execute: issuer.startsWith('http:') ? [oidc.allowInsecureRequests] : [],
  });
}

const discovered = new WeakMap<ProviderSettings, { atMs: number; configuration: oidc.Configuration }>();

/** At the first use and not at the start, so that one hospital's outage stops nobody else. */
async function configurationOf(provider: ProviderSettings): Promise<oidc.Configuration> {
  const known = discovered.get(provider);
  if (known && Date.now() - known.atMs < DISCOVERY_LIFETIME_MS) return known.configuration;
  const configuration = await discover(provider);
  discovered.set(provider, { atMs: Date.now(), configuration });
  return configuration;
}

/** The authorization code flow, with PKCE. */
export async function authorisationUrl(
  provider: ProviderSettings,
  redirectUri: string,
): Promise<{ url: string; checks: Checks }> {
  const checks = {
    state: oidc.randomState(),
    nonce: oidc.randomNonce(),
    verifier: oidc.randomPKCECodeVerifier(),
  };
  const url = oidc.buildAuthorizationUrl(await configurationOf(provider), {
    redirect_uri: redirectUri,
    scope: 'openid email profile',
    state: checks.state,
    nonce: checks.nonce,
    code_challenge: await oidc.calculatePKCECodeChallenge(checks.verifier),
    code_challenge_method: 'S256',
    // Otherwise the next person at a shared computer gets in as the last one, with one click.
    ...(!provider.isSilent && { prompt: 'login', max_age: String(SIGN_IN_AGE_SECONDS) }),
  });
  return { url: url.href, checks };
}

/** The provider's tokens are used here and then dropped. */
export async function identityAt(
  provider: ProviderSettings,
  callback: URL,
  checks: Checks,
): Promise<Identity> {
  const configuration = await configurationOf(provider);
  const tokens = await oidc.authorizationCodeGrant(configuration, callback, {
    expectedState: checks.state,
    expectedNonce: checks.nonce,
    pkceCodeVerifier: checks.verifier,
    maxAge: provider.isSilent ? undefined : SIGN_IN_AGE_SECONDS,
  });
  const claims = tokens.claims();
  if (!claims) throw new Error('The provider sent no ID token.');
  const mustAsk = claims.email === undefined && configuration.serverMetadata().userinfo_endpoint;
  const about = mustAsk ? await oidc.fetchUserInfo(configuration, tokens.access_token, claims.sub) : claims;
  return {
    subject: claims.sub,
    name: about.name ?? claims.name,
    email: about.email,
    // Amazon Cognito sends it as text.
    isEmailVerified: String(about.email_verified ?? provider.trustsEmail) === 'true',
  };
}
