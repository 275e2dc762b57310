import { manifestSchema, type Amendment, type ReleasedItem } from '@/lib/contracts/release-format';
import { groupBy } from '@/lib/domain/group-by';
import type { Release } from '../db/generated/client';
import { asJson, type Transaction } from '../db/transaction';

/** Waits for the step of any release that is being gathered, and holds up the next. */
export async function lockReleases(tx: Transaction, studyId: string): Promise<void> {
  await tx.$queryRaw`SELECT 1 FROM "Release" WHERE "studyId" = ${studyId} ORDER BY number FOR NO KEY UPDATE`;
}

/**
 * Takes a withdrawn patient's cases out of the releases' counts, and has each frozen one say so. Call it before their
 * entries are deleted. Gives the numbers of those that it amended.
 */
export async function amendReleases(
  tx: Transaction,
  caseIds: string[],
  withdrawal: Pick<Amendment, 'at' | 'patient'>,
): Promise<number[]> {
  const entries = await tx.releaseEntry.findMany({
    where: { caseId: { in: caseIds } },
    orderBy: { caseNumber: 'asc' },
  });
  const amended: number[] = [];
  for (const [id, own] of groupBy(entries, ({ releaseId }) => releaseId)) {
    const release = await tx.release.findUniqueOrThrow({ where: { id } });
    const { counts, amendments = [] } = manifestSchema.parse(release.manifest);
    const items = own.flatMap((entry) => entry.items as unknown as ReleasedItem[]);
    for (const { content, standing } of items) {
      const ofKind = counts[content.kind];
      if (ofKind?.[standing]) ofKind[standing] -= 1;
    }
    const amendment: Amendment = {
      ...withdrawal,
      reason: 'patientWithdrawn',
      cases: [...new Set(own.map(({ caseNumber }) => caseNumber))],
      items: items.filter(({ isIncluded }) => isIncluded).length,
    };
    const changes = release.frozenAt ? { counts, amendments: [...amendments, amendment] } : { counts };
    await tx.release.update({
      where: { id },
      data: { manifest: asJson({ ...(release.manifest as object), ...changes }) },
    });
    if (release.frozenAt) amended.push(release.number);
  }
  return amended.sort((a, b) => a - b);
}

/** For a file's name, so that an export from after an amendment is not taken for one from before. */
export function releaseName({ number, manifest }: Pick<Release, 'number' | 'manifest'>): string {
  const { amendments = [] } = manifestSchema.parse(manifest);
  return `release-${number}${amendments.length > 0 ? `-amendment-${amendments.length}` : ''}`;
}
