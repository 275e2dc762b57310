import { z } from 'zod';
import { ApiError } from '@/lib/contracts/api-error';
import type { EncoderRole } from '@/lib/domain/encoders/encoder';
import type { App } from '../app';
import { repeat } from '../jobs/repeat';

const NOTE_EVERY_MS = 500;
/** After this long, the process that was fetching has died. */
const STALE_MS = 30_000;

const noteSchema = z.object({ fraction: z.number(), atMs: z.number() });
const nameOf = (role: EncoderRole): string => `fetching ${role}`;

/** Null unless some process is fetching an encoder for the role. */
export async function fetchedFraction({ prisma }: App, role: EncoderRole): Promise<number | null> {
  const setting = await prisma.setting.findUnique({ where: { name: nameOf(role) } });
  const note = setting && noteSchema.parse(JSON.parse(setting.value));
  return note && Date.now() - note.atMs < STALE_MS ? note.fraction : null;
}

/** One fetch a role. Its progress is kept in the database, since the page may ask any process for it. */
export async function whileFetching<Result>(
  { prisma, jobs }: App,
  role: EncoderRole,
  work: (report: (fraction: number) => void) => Promise<Result>,
): Promise<Result> {
  const name = nameOf(role);
  const lock = await jobs.peers.tryLock(name);
  if (!lock) throw new ApiError('conflict', 'Another encoder is being fetched for this metric.');
  let fraction = 0;
  const ended = new AbortController();
  const noting = repeat(NOTE_EVERY_MS, ended.signal, async () => {
    const value = JSON.stringify({ fraction, atMs: Date.now() } satisfies z.infer<typeof noteSchema>);
    await prisma.setting.upsert({ where: { name }, create: { name, value }, update: { value } });
  });
  try {
    return await work((latest) => (fraction = latest));
  } finally {
    ended.abort();
    await noting;
    await prisma.setting.deleteMany({ where: { name } }).finally(() => lock.release());
  }
}
