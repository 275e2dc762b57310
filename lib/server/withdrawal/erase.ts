import { audit } from '../audit';
import { lockCases } from '../adjudication/settle';
import { lockStudy, type Transaction } from '../db/transaction';
import { amendRuns } from '../leaderboard/amend-runs';
import { amendReleases, lockReleases } from '../releases/amend';
import { assignCases } from '../studies/assign';
import { currentProtocol } from '../studies/protocols';
import { discardBlobsOf } from './blobs';
import { countPatient } from './counts';
import { fingerprintKey, fingerprintsOf } from './fingerprints';
import type { WithdrawalRecord } from './ledger';
import { ERASED } from './tables';

/** A withdrawal as it is asked for. One that is applied again brings its whole record. */
export type Order = Omit<WithdrawalRecord, 'caseNumbers' | 'fingerprints' | 'importAllowedAt'> &
  Partial<WithdrawalRecord>;

/** In the order in which all other work takes them. Work that holds one ends first; later work finds nothing. */
async function lockPatient(tx: Transaction, { studyId, patientId }: Order): Promise<string[]> {
  const lockRows = (table: 'TextUnit' | 'Assignment'): Promise<unknown> =>
    tx.$queryRawUnsafe(`SELECT 1 FROM "${table}" WHERE ${ERASED[table]} FOR UPDATE`, patientId);
  await lockRows('TextUnit');
  await lockStudy(tx, studyId);
  await lockReleases(tx, studyId);
  await lockRows('Assignment');
  const cases = await tx.case.findMany({ where: { studyId, patientId }, select: { id: true } });
  const caseIds = cases.map(({ id }) => id);
  await lockCases(tx, caseIds);
  return caseIds;
}

/** What the key table knows the patient by, before it forgets. */
async function identify(
  tx: Transaction,
  { studyId, patientId, pseudonym }: Order,
): Promise<{ fingerprints: string[]; names: string[] }> {
  const key = await tx.patientKey.findUnique({ where: { patientId } });
  if (!key) return { fingerprints: [], names: [pseudonym] };
  const scans = await tx.scan.findMany({ where: { patientId }, include: { key: true } });
  const exams = await tx.exam.findMany({ where: { patientId } });
  const identity = { ...key, exams: scans.map((scan) => ({ scan })) };
  const names = [
    ...[pseudonym, key.sourceId, ...key.otherIds],
    ...exams.flatMap((exam) => exam.names),
    ...scans.flatMap((scan) => [scan.key?.path, scan.key?.studyUid, scan.key?.seriesUid]),
  ];
  return {
    fingerprints: fingerprintsOf(await fingerprintKey(tx), studyId, identity),
    names: names.flatMap((name) => name || []),
  };
}

async function dropMentions(tx: Transaction, studyId: string, caseIds: string[]): Promise<void> {
  await tx.$executeRaw`
    UPDATE "Metric" SET scores = jsonb_set(scores, '{scores}', (
      SELECT coalesce(jsonb_agg(score ORDER BY place), '[]')
      FROM jsonb_array_elements(scores -> 'scores') WITH ORDINALITY AS x(score, place)
      WHERE score ->> 'caseId' <> ALL(${caseIds}::text[])))
    WHERE "studyId" = ${studyId}`;
  await tx.textJob.updateMany({
    where: { studyId, error: { not: null }, units: { some: { caseId: { in: caseIds } } } },
    data: { error: 'Its reason was erased when a patient was withdrawn, since it might have quoted them.' },
  });
}

/**
 * Takes a patient out of the database, and notes the blobs that are to follow. Gives the runs that must be scored
 * again, or null where the patient was withdrawn already. A database may lack the patient, as one from before their
 * import does: it still learns to keep them out.
 */
export async function erasePatient(
  tx: Transaction,
  order: Order,
  action: 'patient.withdraw' | 'patient.withdrawAgain',
): Promise<string[] | null> {
  const { studyId, patientId, pseudonym, reason, withdrawnAt } = order;
  const caseIds = await lockPatient(tx, order);
  if ((await tx.patientWithdrawal.count({ where: { patientId } })) > 0) return null;
  const cases = await tx.case.findMany({ where: { id: { in: caseIds } }, orderBy: { number: 'asc' } });
  const caseNumbers = [...new Set([...cases.map(({ number }) => number), ...(order.caseNumbers ?? [])])];
  const known = await identify(tx, order);
  const fingerprints = [...new Set([...known.fingerprints, ...(order.fingerprints ?? [])])];
  const counts = await countPatient(tx, studyId, patientId);
  // From this row on, the triggers let the patient's rows be deleted.
  await tx.patientWithdrawal.create({ data: { ...order, caseNumbers, fingerprints, counts } });

  await discardBlobsOf(tx, patientId);
  await tx.$executeRaw`
    INSERT INTO "ErasedRead" ("assignmentId", "studyId", "readerId", position)
    SELECT id, ${studyId}, "readerId", CASE WHEN role = 'physician' AND "openedAt" IS NOT NULL THEN position ELSE 0 END
    FROM "Assignment" WHERE "caseId" = ANY(${caseIds}::text[])`;
  const runIds = await amendRuns(tx, studyId, caseIds, known.names);
  const releases = await amendReleases(tx, caseIds, { at: withdrawnAt, patient: pseudonym });
  await dropMentions(tx, studyId, caseIds);
  for (const [table, condition] of Object.entries(ERASED))
    await tx.$executeRawUnsafe(`DELETE FROM "${table}" WHERE ${condition}`, patientId);
  // A repeat may need another case, and a reader's session may now be complete.
  if ((await currentProtocol(tx, studyId)).design) await assignCases(tx, studyId, {});

  const { scans, submittedReads } = counts;
  const isAgain = action === 'patient.withdrawAgain';
  await audit(tx, isAgain ? null : order.actorId, {
    action,
    subjectId: patientId,
    studyId,
    detail: {
      ...{ pseudonym, reason, scans, submittedReads },
      cases: caseNumbers.map(String),
      releases: releases.map(String),
      ...(isAgain && { withdrawnAt, withdrawnBy: order.actorId }),
    },
  });
  return runIds;
}
