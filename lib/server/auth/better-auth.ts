import { createHmac, timingSafeEqual } from 'node:crypto';
import { betterAuth } from 'better-auth';
import { prismaAdapter } from 'better-auth/adapters/prisma';
import { APIError, createAuthEndpoint } from 'better-auth/api';
import { parseCookies, setSessionCookie } from 'better-auth/cookies';
import { z } from 'zod';
import type { Config } from '../config';
import type { PrismaClient } from '../db/generated/client';
import { installationSecret } from '../db/installation-secret';
import type { Exchange } from '../use-case';
import { deriveKey, installationKey } from './sealing';
import { readSignInSettings, type SignInSettings } from './settings';
import { sealClearSecrets } from './stored-secrets';

/** Better Auth hashes passwords, and makes and ends sessions and their cookies. Its own HTTP routes are not served. */
export interface Auth {
  settings: SignInSettings;
  /** The same in every process. */
  keyFor(purpose: string): Buffer;
  hashPassword(password: string): Promise<string>;
  verifyPassword(password: string, hash: string): Promise<boolean>;
  /** From the request's cookie, if its signature holds. */
  sessionToken(request: Request): string | null;
  /** Only for admit.ts, which knows who must give a code first. */
  startSession(exchange: Exchange, session: NewSession): Promise<void>;
  signOut(exchange: Exchange): Promise<void>;
}

const newSessionSchema = z.object({
  userId: z.string(),
  awaitsCode: z.boolean(),
  /** Those of the session that it goes on from. */
  times: z.object({ createdAt: z.date(), expiresAt: z.date() }).optional(),
});
export type NewSession = z.infer<typeof newSessionSchema>;

const startSession = createAuthEndpoint(
  '/start-session',
  { method: 'POST', body: newSessionSchema, metadata: { SERVER_ONLY: true } },
  async (call) => {
    const { userId, awaitsCode, times } = call.body;
    const user = await call.context.internalAdapter.findUserById(userId);
    if (!user) throw new APIError('NOT_FOUND');
    const fields = { awaitsCode, activeAt: new Date(), ...times };
    await setSessionCookie(call, {
      session: await call.context.internalAdapter.createSession(user.id, false, fields, true),
      user,
    });
    return call.json({});
  },
);

export async function createAuth(prisma: PrismaClient, config: Config): Promise<Auth> {
  const settings = readSignInSettings();
  // With the installation's key in it, a copy of the database is not enough to make a cookie.
  const secret = (await installationSecret(prisma, 'cookieSecret')) + (installationKey() ?? '');
  await sealClearSecrets(prisma);
  const auth = betterAuth({
    secret,
    baseURL: config.publicUrl ?? 'http://localhost',
    database: prismaAdapter(prisma, { provider: 'postgresql' }),
    session: {
      additionalFields: {
        awaitsCode: { type: 'boolean', input: false },
        activeAt: { type: 'date', input: false },
      },
    },
    advanced: {
      cookiePrefix: 'deltaread',
      useSecureCookies: config.publicUrl?.startsWith('https:') ?? false,
    },
    telemetry: { enabled: false },
    // Its messages can hold an email address.
    logger: { disabled: true },
    plugins: [{ id: 'start-session', endpoints: { startSession } }],
  });
  const { password: hasher, authCookies } = await auth.$context;

  async function withCookies(
    { request, replyHeaders }: Exchange,
    send: (options: { headers: Headers; returnHeaders: true }) => Promise<{ headers: Headers }>,
  ): Promise<void> {
    const { headers } = await send({ headers: request.headers, returnHeaders: true });
    for (const cookie of headers.getSetCookie()) replyHeaders.append('set-cookie', cookie);
  }

  return {
    settings,
    keyFor: (purpose) => deriveKey(secret, purpose),
    hashPassword: (password) => hasher.hash(password),
    verifyPassword: (password, hash) => hasher.verify({ password, hash }),
    // Better Auth's own lookup costs as much as the rest of a save.
    sessionToken({ headers }) {
      const cookie = parseCookies(headers.get('cookie') ?? '').get(authCookies.sessionToken.name) ?? '';
      const [token, signature = ''] = cookie.split('.');
      const given = Buffer.from(signature, 'base64');
      const expected = createHmac('sha256', secret).update(token).digest();
      return given.length === expected.length && timingSafeEqual(given, expected) ? token : null;
    },
    startSession: (exchange, body) =>
      withCookies(exchange, (options) => auth.api.startSession({ ...options, body })),
    signOut: (exchange) => withCookies(exchange, (options) => auth.api.signOut(options)),
  };
}
