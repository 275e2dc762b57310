import { TIMEPOINTS } from '@/lib/domain/imaging/volume';
import { itemsOf } from '@/lib/domain/study/item';
import { writtenCase } from '@/lib/domain/study/written-case';
import { createItems } from '../curation/create-items';
import type { Transaction } from '../db/transaction';

/** Adds synthetic cases that have reports and no scans, each of its own patient. A case's number decides its text. */
export async function addWrittenCases(tx: Transaction, studyId: string, count: number): Promise<string[]> {
  const first = (await tx.case.count({ where: { studyId } })) + 1;
  const ids = [];
  for (let number = first; number < first + count; number++) {
    const { text } = writtenCase(number);
    const patient = await tx.patient.create({
      data: { studyId, number, pseudonym: `P${String(number).padStart(4, '0')}` },
    });
    const reports = TIMEPOINTS.flatMap((timepoint) => {
      const report = text.sourceReports[timepoint];
      return report ? { timepoint, ...report } : [];
    });
    const { id: caseId } = await tx.case.create({
      data: {
        studyId,
        number,
        patientId: patient.id,
        synthetic: true,
        sourceReports: { createMany: { data: reports } },
      },
    });
    await createItems(
      tx,
      itemsOf(text).map((item) => ({ ...item, caseId, importKey: null })),
    );
    ids.push(caseId);
  }
  return ids;
}
