import { createHmac } from 'node:crypto';
import { installationSecret } from '../db/installation-secret';
import type { Transaction } from '../db/transaction';

/** What tells a patient again: their ids at the source, and their voxels. */
export interface Identity {
  sourceId: string;
  otherIds?: string[];
  exams?: { scan: { manifestHash: string; pixelsHash?: string | null } | null }[];
}

/** It stays in the database, so that a record of withdrawals alone cannot confirm a guessed id. */
export const fingerprintKey = (db: Transaction): Promise<string> => installationSecret(db, 'fingerprintKey');

export function fingerprintsOf(key: string, studyId: string, identity: Identity): string[] {
  const { sourceId, otherIds = [], exams = [] } = identity;
  const marks = [
    ...[sourceId, ...otherIds].map((name) => `id ${name.trim().toLowerCase()}`),
    ...exams.flatMap(({ scan }) => (scan ? `scan ${scan.pixelsHash ?? scan.manifestHash}` : [])),
  ];
  return [...new Set(marks)].map((mark) =>
    createHmac('sha256', key).update(`${studyId} ${mark}`).digest('hex'),
  );
}

/**
 * For each of an import's patients, why they may not come in, or null. One whom the study has is not taken for a
 * withdrawn one, whatever they share.
 */
export async function importRefusals(
  db: Transaction,
  studyId: string,
  identities: Identity[],
): Promise<(string | null)[]> {
  const barring = { studyId, importAllowedAt: null };
  if (!(await db.patientWithdrawal.findFirst({ where: barring, select: { number: true } })))
    return identities.map(() => null);
  const key = await fingerprintKey(db);
  const prints = identities.map((identity) => fingerprintsOf(key, studyId, identity));
  const found = await db.$queryRaw<{ print: string; pseudonym: string }[]>`
    SELECT print, pseudonym FROM "PatientWithdrawal", unnest(fingerprints) AS print
    WHERE "studyId" = ${studyId} AND "importAllowedAt" IS NULL AND print IN (SELECT unnest(${prints.flat()}::text[]))`;
  const withdrawn = new Map(found.map(({ print, pseudonym }) => [print, pseudonym]));
  const refusals: (string | null)[] = [];
  for (const [at, { sourceId }] of identities.entries()) {
    const pseudonym = prints[at].map((print) => withdrawn.get(print)).find(Boolean);
    const isRefused = pseudonym && (await db.patientKey.count({ where: { studyId, sourceId } })) === 0;
    refusals.push(
      isRefused
        ? `The patient who was ${pseudonym} has been withdrawn from this study, and is left out. A PI can allow their import on the Patients page.`
        : null,
    );
  }
  return refusals;
}
