import { randomUUID } from 'node:crypto';
import type { NewItem } from '@/lib/domain/study/item';
import { createItems } from '@/lib/server/curation/create-items';
import type { PrismaClient } from '@/lib/server/db/generated/client';
import { lockStudy } from '@/lib/server/db/transaction';
import { assignCases } from '@/lib/server/studies/assign';

export const spatialItem = (question: string, referenceAnswer: string | null, support?: string): NewItem => ({
  content: {
    kind: 'spatialvqa',
    timepoint: 'followup',
    question,
    categories: ['Laterality & Bilateral Symmetry'],
  },
  referenceAnswer,
  support,
});

/** Cases with two exams and no scans, each of its own patient, whose source names follow CT-RATE's. Gives their ids. */
export function addTextCases(
  prisma: PrismaClient,
  studyId: string,
  itemsByCase: NewItem[][],
): Promise<string[]> {
  return prisma.$transaction(async (tx) => {
    await lockStudy(tx, studyId);
    const before = await tx.case.count({ where: { studyId } });
    const cases = itemsByCase.map((_, place) => ({
      id: randomUUID(),
      studyId,
      number: before + place + 1,
      patientId: randomUUID(),
      baselineExamId: randomUUID(),
      followupExamId: randomUUID(),
    }));
    await tx.patient.createMany({
      data: cases.map(({ patientId: id, number }) => ({
        id,
        studyId,
        pseudonym: `P${String(number).padStart(4, '0')}`,
      })),
    });
    await tx.patientKey.createMany({
      data: cases.map(({ patientId, number }) => ({
        patientId,
        studyId,
        sourceId: `valid_${number}`,
        dateShiftDays: 0,
      })),
    });
    await tx.exam.createMany({
      data: cases.flatMap(({ patientId, number, baselineExamId, followupExamId }) =>
        [baselineExamId, followupExamId].map((id, position) => {
          const sourceKey = `valid_${number}_${'ab'[position]}`;
          return { id, patientId, position, sourceKey, names: [`${sourceKey}_1.nii.gz`] };
        }),
      ),
    });
    await tx.case.createMany({ data: cases });
    await createItems(
      tx,
      cases.flatMap(({ id }, place) =>
        itemsByCase[place].map((item) => ({ ...item, caseId: id, importKey: null })),
      ),
    );
    await assignCases(tx, studyId, {});
    return cases.map(({ id }) => id);
  });
}
