import { z } from 'zod';
import { NONE_WITHDRAWN, type Withdrawn } from '@/lib/domain/results/study-data';
import type { Transaction } from '../db/transaction';

/** What this database held of the patient. The last two are under the protocol that was then in force. */
const withdrawnCountsSchema = z.object({
  formatVersion: z.literal(1),
  exams: z.int(),
  examsLeftOut: z.int(),
  scans: z.int(),
  cases: z.int(),
  submittedReads: z.int(),
  protocolId: z.string(),
  casesAtFreeze: z.int(),
  casesInSample: z.int(),
});
export type WithdrawnCounts = z.infer<typeof withdrawnCountsSchema>;

const newestProtocol = (db: Transaction, studyId: string): Promise<{ id: string; createdAt: Date }> =>
  db.protocol.findFirstOrThrow({
    where: { studyId },
    orderBy: { version: 'desc' },
    select: { id: true, createdAt: true },
  });

export async function countPatient(
  db: Transaction,
  studyId: string,
  patientId: string,
): Promise<WithdrawnCounts> {
  const protocol = await newestProtocol(db, studyId);
  return {
    formatVersion: 1,
    exams: await db.exam.count({ where: { patientId } }),
    examsLeftOut: await db.exam.count({ where: { patientId, excluded: { not: null } } }),
    scans: await db.scan.count({ where: { patientId } }),
    cases: await db.case.count({ where: { patientId } }),
    submittedReads: await db.assignment.count({
      where: { case: { patientId }, purpose: { not: 'preview' }, submittedAt: { not: null } },
    }),
    protocolId: protocol.id,
    casesAtFreeze: await db.case.count({ where: { patientId, createdAt: { lte: protocol.createdAt } } }),
    casesInSample: await db.sampledCase.count({ where: { case: { patientId }, purpose: 'main' } }),
  };
}

export async function withdrawnFrom(db: Transaction, studyId: string): Promise<Withdrawn> {
  const rows = await db.patientWithdrawal.findMany({ where: { studyId }, select: { counts: true } });
  if (rows.length === 0) return NONE_WITHDRAWN;
  const all = rows.map(({ counts }) => withdrawnCountsSchema.parse(counts));
  const { id } = await newestProtocol(db, studyId);
  const sinceFreeze = all.filter(({ protocolId }) => protocolId === id);
  const sum = (some: WithdrawnCounts[], name: Exclude<keyof Withdrawn, 'patients'>): number =>
    some.reduce((total, counts) => total + counts[name], 0);
  return {
    patients: all.length,
    exams: sum(all, 'exams'),
    examsLeftOut: sum(all, 'examsLeftOut'),
    cases: sum(all, 'cases'),
    submittedReads: sum(all, 'submittedReads'),
    casesAtFreeze: sum(sinceFreeze, 'casesAtFreeze'),
    casesInSample: sum(sinceFreeze, 'casesInSample'),
  };
}
