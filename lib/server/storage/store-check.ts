import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { InputError } from '@/lib/domain/input-error';
import type { PrismaClient } from '../db/generated/client';
import type { Transaction } from '../db/transaction';
import { chainOf } from '../describe-error';
import { outageOf } from '../outage';
import { unlessAbsent, type FileStore } from './file-store';
import type { ScanStore } from './scan-store';

/** A database and its store hold the same random id. */
export const STORE_SETTING = 'storeId';
export const STORE_MARK = 'installation.json';
const markSchema = z.object({ formatVersion: z.literal(1), id: z.string() });
const ADVICE =
  'Give every process the same DELTAREAD_S3_* settings, or the same data folder; docs/scaling.md says how to move a store.';

async function markOf(files: FileStore): Promise<string | null> {
  const text = await files.read(STORE_MARK).catch(unlessAbsent);
  try {
    return text && markSchema.parse(JSON.parse(text.toString())).id;
  } catch {
    throw new InputError(`${STORE_MARK} in ${files.label} is damaged, or a newer DeltaRead wrote it.`);
  }
}

/** Makes this the database's store. Any other that it had is refused from now on. */
export async function tieStore(db: Transaction, files: FileStore): Promise<void> {
  const id = randomUUID();
  await files.write(STORE_MARK, [
    JSON.stringify({ formatVersion: 1, id } satisfies z.infer<typeof markSchema>),
  ]);
  await db.setting.upsert({
    where: { name: STORE_SETTING },
    create: { name: STORE_SETTING, value: id },
    update: { value: id },
  });
}

/** One lost scan is for `doctor` to find, and must not keep a server from starting. */
async function lacksScans(db: Transaction, store: ScanStore): Promise<boolean> {
  const scans = await db.scan.findMany({ select: { manifestHash: true }, take: 8 });
  const found = await Promise.all(scans.map(({ manifestHash }) => store.has(manifestHash)));
  return found.length > 0 && !found.includes(true);
}

/** Throws unless the store is the database's, or may become so, and writes nothing. Returns whether they are tied. */
export async function verifyStore(db: Transaction, store: ScanStore): Promise<boolean> {
  const { files } = store;
  const tied = (await db.setting.findUnique({ where: { name: STORE_SETTING } }))?.value;
  const mark = await markOf(files);
  if (tied && mark !== tied) {
    const fault = mark
      ? 'it belongs to another database, or its scans were moved'
      : `it has no ${STORE_MARK}`;
    throw new InputError(`This database's store is not ${files.label}: ${fault}. ${ADVICE}`);
  }
  if (!tied && (await lacksScans(db, store)))
    throw new InputError(`This database's scans are not in ${files.label}. ${ADVICE}`);
  return tied !== undefined;
}

/** Says to an administrator why a bucket cannot be used, in the store's own words. */
export function explainStore(files: FileStore, error: unknown): unknown {
  if (files.isLocal || !outageOf(error) || (error as Error).name !== 'ApiError') return error;
  const { code, name } = chainOf(error)[1] ?? {};
  return new InputError(`DeltaRead cannot use ${files.label}: ${String(code ?? name)}.`);
}

/** Refuses a store that is not the database's, which would serve cases without scans and lose new ones. */
export async function checkStore(prisma: PrismaClient, store: ScanStore): Promise<void> {
  await prisma
    .$transaction(async (tx) => {
      // Processes that start together must not each tie a store of their own.
      await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext(${STORE_SETTING}))`;
      if (!(await verifyStore(tx, store))) await tieStore(tx, store.files);
    })
    .catch((error: unknown) => {
      throw explainStore(store.files, error);
    });
}
