import { z } from 'zod';
import { id, timestamp } from '@/lib/contracts/values';
import { withdrawalReasonSchema } from '@/lib/contracts/withdrawals';
import { InputError } from '@/lib/domain/input-error';
import type { PatientWithdrawal } from '../db/generated/client';
import type { Transaction } from '../db/transaction';
import type { ScanStore } from '../storage/scan-store';

const FORMAT = 'deltaread-withdrawals';
const FORMAT_VERSION = 1;
const FOLDER = 'withdrawals';
const RECORD_KEY = /([\w-]+)\.json$/;

/** All that it takes to withdraw a patient again from an earlier copy of the database. */
const recordSchema = z.object({
  patientId: id,
  studyId: id,
  number: z.int32(),
  pseudonym: id,
  caseNumbers: z.array(z.int32()),
  reason: withdrawalReasonSchema,
  actorId: id.nullable(),
  withdrawnAt: timestamp,
  fingerprints: z.array(id),
  importAllowedAt: timestamp.nullable(),
});
export type WithdrawalRecord = z.infer<typeof recordSchema>;

const headSchema = z.object({ format: z.literal(FORMAT), formatVersion: z.int() });
const ledgerSchema = z.object({ withdrawals: z.array(recordSchema) });

export const recordOf = (row: PatientWithdrawal): WithdrawalRecord =>
  recordSchema.parse({
    ...row,
    withdrawnAt: row.withdrawnAt.toISOString(),
    importAllowedAt: row.importAllowedAt?.toISOString() ?? null,
  });

export const writeLedger = (withdrawals: WithdrawalRecord[]): string =>
  `${JSON.stringify({ format: FORMAT, formatVersion: FORMAT_VERSION, withdrawals }, null, 2)}\n`;

function parsed(text: string): unknown {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch {
    return null;
  }
}

export function readLedger(text: string, name = 'withdrawals.json'): WithdrawalRecord[] {
  const json = parsed(text);
  const head = headSchema.safeParse(json).data;
  if (head && head.formatVersion > FORMAT_VERSION)
    throw new InputError(
      `A newer DeltaRead wrote ${name} (format ${head.formatVersion}). Upgrade to read it.`,
    );
  const ledger = head && ledgerSchema.safeParse(json).data;
  if (!ledger) throw new InputError(`${name} is damaged, or is not DeltaRead’s record of withdrawals.`);
  return ledger.withdrawals;
}

/** Oldest first; of one study, or of all. */
export async function withdrawalsIn(db: Transaction, studyId?: string): Promise<WithdrawalRecord[]> {
  const rows = await db.patientWithdrawal.findMany({
    where: { studyId },
    orderBy: [{ withdrawnAt: 'asc' }, { patientId: 'asc' }],
  });
  return rows.map(recordOf);
}

const keyOf = (patientId: string): string => `${FOLDER}/${patientId}.json`;

/** Beside the scans, where it outlives a database that is lost or rolled back. */
export const keepRecord = ({ files }: ScanStore, record: WithdrawalRecord): Promise<void> =>
  files.write(keyOf(record.patientId), [Buffer.from(writeLedger([record]))]);

export async function keptPatientIds({ files }: ScanStore): Promise<string[]> {
  const patientIds: string[] = [];
  for await (const { key } of files.list(FOLDER)) patientIds.push(...(RECORD_KEY.exec(key)?.slice(1) ?? []));
  return patientIds;
}

/** The records that the store keeps: all, or those of some patients. */
export async function withdrawalsKept(store: ScanStore, patientIds?: string[]): Promise<WithdrawalRecord[]> {
  const records: WithdrawalRecord[] = [];
  for (const key of (patientIds ?? (await keptPatientIds(store))).map(keyOf))
    records.push(...readLedger(String(await store.files.read(key)), `${key} in ${store.files.label}`));
  return records;
}
