import { TIMEPOINTS } from '@/lib/domain/imaging/volume';
import { canonicalName } from '@/lib/domain/masks/names';
import { Prisma } from '../db/generated/client';
import type { Transaction } from '../db/transaction';

/** Begins the import key of a question that was derived from the study's own masks. */
export const DERIVED = 'tumorvqa:derived:';

const dependsOn = (list: 'labels' | 'thresholds', names: string[]): Prisma.Sql =>
  Prisma.sql`jsonb_exists_any(i.detail -> 'derivation' -> ${list}::text, ${names}::text[])`;

function markStale(tx: Transaction, caseIds: Prisma.Sql, condition: Prisma.Sql): Promise<number> {
  return tx.$executeRaw`
    UPDATE "Item" i SET validity = 'stale', flags = array_append(flags, 'stale')
    WHERE i."caseId" IN (${caseIds}) AND i.validity = 'current' AND starts_with(i."importKey", ${DERIVED}) AND ${condition}`;
}

/**
 * Marks the answers that rest on some of a scan's reference masks, by their names as drawn. Call it in the transaction
 * that stores the new masks.
 */
export async function markStaleAnswers(
  tx: Transaction,
  { scanId, labels }: { scanId: string; labels: string[] | 'all' },
): Promise<void> {
  const touched =
    labels === 'all'
      ? Prisma.sql`true`
      : dependsOn(
          'labels',
          labels.map((name) => canonicalName(name) ?? name),
        );
  for (const timepoint of TIMEPOINTS) {
    const cases = Prisma.sql`
      SELECT id FROM "Case" WHERE ${Prisma.raw(`"${timepoint}Id"`)} = ${scanId}
        AND "patientId" = (SELECT "patientId" FROM "Scan" WHERE id = ${scanId})`;
    const isAboutScan = Prisma.sql`EXISTS (
      SELECT 1 FROM "ItemVersion" WHERE "itemId" = i.id AND (content ->> 'timepoint' = ${timepoint} OR content ->> 'level' = 'change'))`;
    await markStale(tx, cases, Prisma.sql`${isAboutScan} AND ${touched}`);
  }
}

/** Gives how many answers it marked. */
export const markStaleByThresholds = (tx: Transaction, studyId: string, keys: string[]): Promise<number> =>
  markStale(
    tx,
    Prisma.sql`SELECT id FROM "Case" WHERE "studyId" = ${studyId}`,
    dependsOn('thresholds', keys),
  );

/** For cases whose scan was replaced, or whose masks changed while their questions were being made. */
export const markCasesStale = (tx: Transaction, caseIds: string[]): Promise<number> =>
  markStale(tx, Prisma.sql`SELECT unnest(${caseIds}::text[])`, Prisma.sql`true`);
