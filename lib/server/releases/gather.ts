import { manifestSchema, type Manifest, type ReleasedItem } from '@/lib/contracts/release-format';
import { groupBy } from '@/lib/domain/group-by';
import { protocolsOf, reviewItems } from '../adjudication/reviews';
import type { App } from '../app';
import { audit } from '../audit';
import { workInSteps } from '../curation/pace';
import { casesAfter } from '../curation/scope';
import type { Release } from '../db/generated/client';
import { asJson, type Transaction } from '../db/transaction';
import { throwIfInterrupted, type JobKind } from '../jobs/job-kind';
import { lockReads } from '../studies/unblinding';
import { releasedCases } from './released-cases';
import { releasedItem } from './released-item';

export const GATHERING = { frozenAt: null, failedAt: null };

async function notePeople(tx: Transaction, manifest: Manifest, items: ReleasedItem[]): Promise<void> {
  const reviews = items.flatMap((item) => item.reviews);
  const ids = new Set(
    reviews.flatMap(({ reads, decision }) => [...reads, ...(decision ? [decision] : [])].map(({ by }) => by)),
  );
  const unknown = [...ids].filter((id) => !Object.hasOwn(manifest.people, id));
  if (unknown.length === 0) return;
  for (const { id, specialty, seniority, experienceYears, kind } of await tx.user.findMany({
    where: { id: { in: unknown } },
  }))
    manifest.people[id] = { specialty, seniority, experienceYears, simulated: kind === 'simulated' };
}

const isCorrectedReport = ({ content, model, original, standing }: ReleasedItem): boolean =>
  content.kind === 'report' && model === null && (original !== null || standing === 'rejected');

/** Adds the cases to the release, and to its manifest's counts. What nobody read and is left out is only counted. */
async function addCases(
  tx: Transaction,
  release: Release,
  manifest: Manifest,
  caseIds: string[],
): Promise<void> {
  const protocols = await protocolsOf(tx, release.studyId);
  const cases = await releasedCases(tx, caseIds);
  const items = await reviewItems(tx, release.studyId, caseIds);
  const readIds = [...new Set(items.flatMap(({ reads }) => reads.map(({ assignmentId }) => assignmentId)))];
  if (readIds.length > 0) await lockReads(tx, { id: { in: readIds } });
  const origins = await tx.itemOrigin.findMany({ where: { caseId: { in: caseIds } } });
  const madeBy = new Map(origins.map(({ itemId, provenance }) => [itemId, provenance]));
  const released = items.map((reviewed) => ({
    caseId: reviewed.caseId,
    item: { ...releasedItem(reviewed, protocols, release.withUnreviewed), madeBy: madeBy.get(reviewed.id) },
  }));
  const corrected = new Set(released.flatMap(({ caseId, item }) => (isCorrectedReport(item) ? caseId : [])));
  const kept = released.flatMap(({ caseId, item: found }) => {
    // An engine read these events from a text that physicians have since corrected, and nobody checked them.
    const isOutdated =
      corrected.has(caseId) &&
      found.content.kind === 'events' &&
      found.madeBy &&
      found.standing === 'unreviewed';
    const item: ReleasedItem = isOutdated ? { ...found, standing: 'outdated', isIncluded: false } : found;
    const counts = (manifest.counts[item.content.kind] ??= {});
    counts[item.standing] = (counts[item.standing] ?? 0) + 1;
    return item.isIncluded || item.reviews.length > 0 ? [{ caseId, kind: item.content.kind, item }] : [];
  });
  const rows = [...groupBy(kept, ({ caseId, kind }) => `${caseId} ${kind}`).values()].map((group) => {
    const [{ caseId, kind }] = group;
    return { caseId, kind, case: cases.get(caseId), items: group.map(({ item }) => item) };
  });
  manifest.hasSyntheticCases ||= rows.some((row) => row.case?.synthetic);
  await notePeople(
    tx,
    manifest,
    kept.map(({ item }) => item),
  );
  await tx.$executeRaw`
    INSERT INTO "ReleaseEntry" ("releaseId", kind, patient, "caseNumber", "caseId", "case", items)
    SELECT ${release.id}, kind, "case" ->> 'patient', ("case" ->> 'number')::int, "caseId", "case", items
    FROM jsonb_to_recordset(${JSON.stringify(rows)}::jsonb) AS x("caseId" text, kind "ItemKind", "case" jsonb, items jsonb)`;
}

async function takeStep(tx: Transaction, id: string, limit: number): Promise<'more' | 'last'> {
  // The update locks the row, so that a discard or a second worker waits for this step.
  const [release] = await tx.release.updateManyAndReturn({
    where: { id, ...GATHERING },
    data: { passed: { increment: 0 } },
  });
  if (!release) return 'last';
  const { studyId, authorId, number } = release;
  const manifest = manifestSchema.parse(release.manifest);
  const next = await casesAfter(tx, { studyId, annotatorId: null }, release.passed, limit);
  const cases = next.filter((each) => each.number <= manifest.lastCase);
  await addCases(
    tx,
    release,
    manifest,
    cases.map(({ caseId }) => caseId),
  );
  const isLast = cases.length < limit;
  await tx.release.update({
    where: { id },
    data: { manifest: asJson(manifest), passed: cases.at(-1)?.number, frozenAt: isLast ? new Date() : null },
  });
  if (isLast)
    await audit(tx, authorId, {
      action: 'release.freeze',
      subjectId: id,
      studyId,
      detail: { release: number },
    });
  return isLast ? 'last' : 'more';
}

const fail = ({ prisma }: App, id: string): Promise<unknown> =>
  prisma.release.updateMany({ where: { id, ...GATHERING }, data: { failedAt: new Date() } });

export const releaseJobs: JobKind = {
  async run(app, id, signal) {
    try {
      await workInSteps(app, { queue: 'release', id, signal }, (tx, limit) => takeStep(tx, id, limit));
    } catch (error) {
      throwIfInterrupted(error, signal);
      await fail(app, id);
      throw error;
    }
  },
  pending: ({ prisma }) => prisma.release.findMany({ where: GATHERING, select: { id: true } }),
  giveUp: fail,
};
