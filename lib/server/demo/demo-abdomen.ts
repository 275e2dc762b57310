import { noText } from '@/lib/domain/cohort/imported-text';
import { TIMEPOINTS } from '@/lib/domain/imaging/volume';
import { MASK_KINDS } from '@/lib/domain/masks/mask-set';
import { saveCase } from '../cases/save-case';
import { asJson, type Transaction } from '../db/transaction';
import { addMasks } from '../masks/mask-sets';
import type { StoredAbdomen } from './demo-task';

/** Adds the abdominal case with its masks, and gives its id. */
export async function addDemoAbdomen(
  tx: Transaction,
  studyId: string,
  { visits, registration }: StoredAbdomen,
): Promise<string> {
  const scans = { baseline: visits.baseline.scan, followup: visits.followup.scan };
  const { id } = await saveCase(tx, studyId, {
    patientSourceId: 'synthetic-abdomen',
    scans,
    text: noText(),
    synthetic: true,
  });
  const saved = await tx.case.update({
    where: { id },
    data: { registrationHash: registration.hash, registrationQuality: asJson(registration.quality) },
  });
  for (const timepoint of TIMEPOINTS) {
    const scanId = saved[`${timepoint}Id`] ?? '';
    for (const kind of MASK_KINDS)
      await addMasks(tx, {
        ...visits[timepoint].masks[kind],
        studyId,
        scanId,
        kind,
        origin: 'synthetic',
        authorId: null,
      });
  }
  return id;
}
