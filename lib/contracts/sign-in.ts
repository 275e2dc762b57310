import { z } from 'zod';
import { experienceSchema, providerSchema, token } from './accounts';
import { endpoint, file, nothing } from './endpoint';
import { id } from './values';

/** Six digits from the app, or a recovery code. */
const withCode = z.object({ code: z.string().max(64) });
const recoveryCodesSchema = z.object({ recoveryCodes: z.array(z.string()) });
const ofProvider = z.object({ providerId: id });

/** One slash and no backslash: browsers read `//host` and `/\host` as another site. */
const ownPage = z
  .string()
  .max(1000)
  .regex(/^\/(?!\/)[!-[\]-~]*$/, 'must be a path on this site');

/** A provider sends the browser back with one of these names under PROBLEM_PARAMETER, so no page shows a stranger's text. */
export const PROBLEM_PARAMETER = 'signInProblem';
export const PROVIDER_PROBLEMS = {
  expired: 'That sign-in took too long, or began in another browser. Try again.',
  refused: 'The provider did not sign you in. Try again, or ask its help desk.',
  failed: 'The provider’s answer could not be used. An administrator finds the cause in the server’s log.',
  unknown:
    'No account here is linked to that sign-in. Open your invitation link, or sign in with your password and link it under your name.',
  deactivated: 'This account is deactivated. An administrator can reactivate it.',
  unverified: 'The provider did not confirm your email address. Join with a password instead.',
  emailTaken: 'Your email already has an account. Sign in to it, and link the provider under your name.',
  linkedElsewhere: 'That sign-in is already linked to another account.',
  spentLink: 'This link has been used, or has expired. Ask for a new one.',
} as const;
export type ProviderProblem = keyof typeof PROVIDER_PROBLEMS;

const waysSchema = z.object({
  hasPassword: z.boolean(),
  providers: z.array(providerSchema.extend({ isLinked: z.boolean() })),
  /** Null while it is off. */
  twoStep: z.object({ recoveryCodesLeft: z.int() }).nullable(),
  /** For how much longer this session may change these and make tokens. After that, sign in again. */
  freshSecondsLeft: z.number(),
});
export type Ways = z.infer<typeof waysSchema>;

export const signInApi = {
  giveCode: endpoint('POST', '/session/code', withCode, nothing),
  /** Gives the provider's page, to which the browser then goes. */
  startAtProvider: endpoint(
    'POST',
    '/session/providers/{providerId}',
    ofProvider.extend({
      returnTo: ownPage,
      /** To make an account, if the person has none. */
      invitation: experienceSchema.partial().extend({ token }).optional(),
    }),
    z.object({ url: z.string() }),
  ),
  returnFromProvider: endpoint('GET', '/session/providers/{providerId}/callback', ofProvider, file),

  ways: endpoint('GET', '/profile/sign-in', nothing, waysSchema),
  linkProvider: endpoint(
    'POST',
    '/profile/providers/{providerId}',
    ofProvider,
    z.object({ url: z.string() }),
  ),
  unlinkProvider: endpoint('DELETE', '/profile/providers/{providerId}', ofProvider, nothing),

  startTwoStep: endpoint(
    'POST',
    '/profile/two-step',
    nothing,
    z.object({ secret: z.string(), uri: z.string() }),
  ),
  confirmTwoStep: endpoint('PUT', '/profile/two-step', withCode, recoveryCodesSchema),
  endTwoStep: endpoint('DELETE', '/profile/two-step', nothing, nothing),
  renewRecoveryCodes: endpoint('POST', '/profile/two-step/recovery-codes', nothing, recoveryCodesSchema),
  resetTwoStep: endpoint('DELETE', '/users/{userId}/two-step', z.object({ userId: id }), nothing),

  settings: endpoint(
    'GET',
    '/sign-in-settings',
    nothing,
    z.object({
      providers: z.array(providerSchema.extend({ issuer: z.string(), redirectUri: z.string() })),
      idleSeconds: z.number().nullable(),
      /** The caller's, as the limits on guessing see it. */
      address: z.string(),
      secrets: z.object({ clear: z.int(), unreadable: z.int() }),
    }),
  ),
};
