import { randomBytes } from 'node:crypto';
import { betterAuth } from 'better-auth';
import { prismaAdapter } from 'better-auth/adapters/prisma';
import { APIError, createAuthEndpoint } from 'better-auth/api';
import { setSessionCookie } from 'better-auth/cookies';
import { z } from 'zod';
import { userSchema, type User } from '@/lib/contracts/accounts';
import type { Config } from '../config';
import type { PrismaClient } from '../db/generated/client';
import type { Exchange } from '../use-case';

/** Better Auth keeps the passwords, sessions and cookies. Its own HTTP routes are not served. */
export interface Auth {
  userOf(exchange: Exchange): Promise<User | null>;
  hashPassword(password: string): Promise<string>;
  verifyPassword(password: string, hash: string): Promise<boolean>;
  /** The user's id; null for a wrong email or password. */
  signIn(exchange: Exchange, email: string, password: string): Promise<string | null>;
  /** For a caller that has established who this is by other means. */
  startSession(exchange: Exchange, userId: string): Promise<void>;
  signOut(exchange: Exchange): Promise<void>;
}

const startSession = createAuthEndpoint(
  '/start-session',
  { method: 'POST', body: z.object({ userId: z.string() }), metadata: { SERVER_ONLY: true } },
  async (call) => {
    const user = await call.context.internalAdapter.findUserById(call.body.userId);
    if (!user) throw new APIError('NOT_FOUND');
    await setSessionCookie(call, {
      session: await call.context.internalAdapter.createSession(user.id),
      user,
    });
    return call.json({});
  },
);

async function cookieSecret(prisma: PrismaClient): Promise<string> {
  const name = 'cookieSecret';
  await prisma.setting.createMany({
    data: [{ name, value: randomBytes(32).toString('hex') }],
    skipDuplicates: true,
  });
  return (await prisma.setting.findUniqueOrThrow({ where: { name } })).value;
}

export async function createAuth(prisma: PrismaClient, config: Config): Promise<Auth> {
  const auth = betterAuth({
    secret: await cookieSecret(prisma),
    baseURL: config.publicUrl ?? 'http://localhost',
    database: prismaAdapter(prisma, { provider: 'postgresql' }),
    emailAndPassword: { enabled: true, disableSignUp: true },
    user: {
      additionalFields: {
        kind: { type: 'string', input: false },
        isAdmin: { type: 'boolean', input: false },
        deactivatedAt: { type: 'date', input: false, required: false },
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

  async function call<Result>(
    exchange: Exchange,
    send: (options: {
      headers: Headers;
      returnHeaders: true;
    }) => Promise<{ headers: Headers; response: Result }>,
  ): Promise<Result> {
    const { headers, response } = await send({ headers: exchange.request.headers, returnHeaders: true });
    for (const cookie of headers.getSetCookie()) exchange.replyHeaders.append('set-cookie', cookie);
    return response;
  }

  return {
    async userOf(exchange) {
      const session = await call(exchange, (options) => auth.api.getSession(options));
      return session && !session.user.deactivatedAt ? userSchema.parse(session.user) : null;
    },
    hashPassword: async (password) => (await auth.$context).password.hash(password),
    verifyPassword: async (password, hash) => (await auth.$context).password.verify({ password, hash }),
    async signIn(exchange, email, password) {
      try {
        const body = { email, password };
        return (await call(exchange, (options) => auth.api.signInEmail({ ...options, body }))).user.id;
      } catch (error) {
        if (error instanceof APIError && error.statusCode < 500) return null;
        throw error;
      }
    },
    async startSession(exchange, userId) {
      await call(exchange, (options) => auth.api.startSession({ ...options, body: { userId } }));
    },
    async signOut(exchange) {
      await call(exchange, (options) => auth.api.signOut(options));
    },
  };
}
