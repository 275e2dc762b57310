import { createHmac } from 'node:crypto';
import { ApiError } from '@/lib/contracts/api-error';
import type { App } from '../app';
import type { Exchange } from '../use-case';
import { addressOf } from './client-address';
import { knownBrowser } from './known-browser';
import { spentLink } from './links';

const WINDOW_MS = 15 * 60_000;

/** Wrong guesses in a window. A whole hospital may have one address, so its limit is wide. */
export const MOST_WRONG = {
  passwordsOfAccountFromOnePlace: 10,
  passwordsOfAccount: 30,
  passwordsFromAddress: 200,
  codes: 5,
  links: 30,
};

interface Budget {
  of: string[];
  most: number;
}

const keyOf = (app: App, { of }: Budget): string =>
  createHmac('sha256', app.auth.keyFor('attempts')).update(JSON.stringify(of)).digest('base64url');

/** One statement, so that guesses which arrive together, at any process, are all counted. Waiting never grows. */
async function spend(app: App, budget: Budget): Promise<void> {
  const [key, now] = [keyOf(app, budget), new Date()];
  const spent = await app.prisma.$executeRaw`
    INSERT INTO "AttemptCount" AS a (key, count, "endsAt") VALUES (${key}, 1, ${new Date(+now + WINDOW_MS)})
    ON CONFLICT (key) DO UPDATE SET
      count = CASE WHEN a."endsAt" <= ${now} THEN 1 ELSE a.count + 1 END,
      "endsAt" = CASE WHEN a."endsAt" <= ${now} OR a.count = 0 THEN excluded."endsAt" ELSE a."endsAt" END
    WHERE a."endsAt" <= ${now} OR a.count < ${budget.most}`;
  if (spent > 0) return;
  const endsAt = (await app.prisma.attemptCount.findUnique({ where: { key } }))?.endsAt ?? now;
  const seconds = Math.max(1, Math.ceil((+endsAt - +now) / 1000));
  const wait = seconds <= 60 ? 'a minute' : `${Math.ceil(seconds / 60)} minutes`;
  throw new ApiError('tooManyRequests', `Too many wrong tries. Try again in ${wait}.`, seconds);
}

const forgetEnded = (app: App): Promise<unknown> =>
  app.prisma.attemptCount.deleteMany({ where: { endsAt: { lt: new Date() } } });

/** A guess is counted before it is judged, and given back unless it was wrong. */
async function guess(app: App, budgets: Budget[], isRight: () => Promise<boolean>): Promise<boolean> {
  const spent: Budget[] = [];
  let wasWrong = false;
  try {
    for (const budget of budgets) {
      await spend(app, budget);
      spent.push(budget);
    }
    wasWrong = !(await isRight());
    return !wasWrong;
  } finally {
    if (wasWrong) await forgetEnded(app);
    // Row by row, so that two refunds never wait for each other's locks.
    for (const budget of wasWrong ? [] : spent) {
      const where = { key: keyOf(app, budget), count: { gt: 0 } };
      await app.prisma.attemptCount.updateMany({ where, data: { count: { decrement: 1 } } });
    }
  }
}

type Guess = (
  app: App,
  exchange: Exchange,
  email: string,
  isRight: () => Promise<boolean>,
) => Promise<boolean>;

/** A browser in which the account has signed in has a budget of its own, which no stranger can use up. */
export const guessPassword: Guess = (app, exchange, email, isRight) => {
  const browser = knownBrowser(app, exchange, email);
  const address = addressOf(exchange.request);
  const here = {
    of: ['password', email, browser ?? address],
    most: MOST_WRONG.passwordsOfAccountFromOnePlace,
  };
  const strangers = [
    { of: ['password from', address], most: MOST_WRONG.passwordsFromAddress },
    { of: ['password', email], most: MOST_WRONG.passwordsOfAccount },
  ];
  return guess(app, browser ? [here] : [here, ...strangers], isRight);
};

export const guessCode: Guess = (app, exchange, email, isRight) =>
  guess(
    app,
    [{ of: ['code', email, knownBrowser(app, exchange, email) ?? ''], most: MOST_WRONG.codes }],
    isRight,
  );

/** Only wrong links are held back. A right one is 192 random bits, and is a locked-out reader's way back in. */
export async function refuseLink(app: App, { request }: Exchange): Promise<never> {
  await guess(app, [{ of: ['link', addressOf(request)], most: MOST_WRONG.links }], () =>
    Promise.resolve(false),
  );
  throw spentLink();
}
