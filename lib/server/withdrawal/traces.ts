import { importResultSchema } from '@/lib/contracts/imports';
import { Prisma, type PatientWithdrawal } from '../db/generated/client';
import { asJson, type Transaction } from '../db/transaction';

// Notes and searches name files and quote text without saying whose. So all that are older than a withdrawal go.

const ERASED_NOTES = 'Its notes were erased when a patient was withdrawn, since they might have named them.';
const ERASED_ERROR = 'It failed. Its reason was erased when a patient was withdrawn.';

/** It still has its files, or its list of patients. */
export const UNFINISHED_IMPORT = {
  OR: [
    { state: { in: ['uploading', 'queued', 'running', 'preview'] } },
    { request: { not: Prisma.DbNull } },
    { patients: { some: {} } },
  ],
} satisfies Prisma.ImportWhereInput;

type Since = Pick<PatientWithdrawal, 'studyId' | 'erasedAt'>;
const before = ({ studyId, erasedAt }: Since): { studyId: string; createdAt: { lte: Date } } => ({
  studyId,
  createdAt: { lte: erasedAt },
});

export async function importsAwaited(db: Transaction, withdrawal: Since): Promise<string[]> {
  const where = { ...before(withdrawal), ...UNFINISHED_IMPORT };
  return (await db.import.findMany({ where, select: { id: true } })).map(({ id }) => id);
}

async function clearImports(db: Transaction, withdrawal: Since, awaited: string[]): Promise<void> {
  const ended = { ...before(withdrawal), id: { notIn: awaited } };
  await db.import.updateMany({ where: { ...ended, error: { not: null } }, data: { error: ERASED_ERROR } });
  for (const { id, result: stored } of await db.import.findMany({
    where: { ...ended, result: { not: Prisma.DbNull } },
  })) {
    const result = importResultSchema.parse(stored);
    const left = await db.case.findMany({
      where: { id: { in: result.cases.map((each) => each.id) } },
      select: { id: true },
    });
    const cases = result.cases.filter((each) => left.some((kept) => kept.id === each.id));
    if (cases.length === result.cases.length && result.notes.every((note) => note === ERASED_NOTES)) continue;
    const notes = result.notes.length > 0 ? [ERASED_NOTES] : [];
    await db.import.update({ where: { id }, data: { result: asJson({ ...result, cases, notes }) } });
  }
}

/** Clears what ended work kept. Says whether that was all, or some that began before the withdrawal is still going. */
export async function clearTraces(db: Transaction, withdrawal: Since): Promise<boolean> {
  const { studyId, erasedAt } = withdrawal;
  // Counted first: what ends meanwhile is then cleared on the next round.
  const imports = await importsAwaited(db, withdrawal);
  const maskImports = await db.maskImport.count({ where: { ...before(withdrawal), endedAt: null } });
  const bulkActions = await db.bulkAction.count({ where: { ...before(withdrawal), state: 'running' } });

  await clearImports(db, withdrawal, imports);
  await db.maskImport.deleteMany({ where: { ...before(withdrawal), endedAt: { not: null } } });
  // Undoing needs neither its search nor its reason.
  await db.$executeRaw`
    UPDATE "BulkAction" SET request = jsonb_set(request || '{"reason": ""}', '{filter,search}', '""')
    WHERE "studyId" = ${studyId} AND "createdAt" <= ${erasedAt} AND state <> 'running'`;
  return imports.length + maskImports + bulkActions === 0;
}
