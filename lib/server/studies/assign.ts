import { KINDS_FOR_ROLE } from '@/lib/domain/study/item';
import { READER_ROLES } from '@/lib/domain/study/roles';
import type { Transaction } from '../db/transaction';

/**
 * Every physician reads every case, and every annotator each case that has questions.
 * Call it with the study locked, or a case and a reader who arrive together could miss each other.
 */
export async function assignCases(
  tx: Transaction,
  studyId: string,
  only: { caseId?: string; userId?: string },
): Promise<void> {
  const protocol = await tx.protocol.findFirstOrThrow({ where: { studyId }, orderBy: { version: 'desc' } });
  for (const role of READER_ROLES) {
    const readers = await tx.member.findMany({ where: { studyId, role, userId: only.userId } });
    if (readers.length === 0) continue;
    const items = role === 'annotator' ? { some: { kind: { in: KINDS_FOR_ROLE.annotator } } } : undefined;
    const cases = await tx.case.findMany({
      where: { studyId, id: only.caseId, items },
      select: { id: true, number: true },
    });
    await tx.assignment.createMany({
      data: readers.flatMap(({ userId }) =>
        cases.map(({ id, number }) => ({
          caseId: id,
          readerId: userId,
          role,
          protocolId: protocol.id,
          position: number,
        })),
      ),
      skipDuplicates: true,
    });
  }
}
