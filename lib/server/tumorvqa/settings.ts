import {
  selectionSchema,
  thresholdEditsSchema,
  TUMOR_SETTINGS_FORMAT,
  type StudySelection,
} from '@/lib/contracts/tumorvqa';
import type { ThresholdEdits } from '@/lib/domain/benchmarks/tumorvqa/thresholds';
import { asJson, type Transaction } from '../db/transaction';

export interface TumorSettings {
  thresholds: ThresholdEdits;
  selection: StudySelection;
}

export async function tumorSettings(db: Transaction, studyId: string): Promise<TumorSettings> {
  const row = await db.tumorSettings.findUnique({ where: { studyId } });
  return {
    thresholds: thresholdEditsSchema.parse(row?.thresholds ?? {}),
    selection: selectionSchema.parse(row?.selection ?? {}),
  };
}

/** Call it with the study locked. */
export async function changeSettings(
  tx: Transaction,
  studyId: string,
  changes: Partial<TumorSettings>,
): Promise<void> {
  const { thresholds, selection } = { ...(await tumorSettings(tx, studyId)), ...changes };
  const data = {
    formatVersion: TUMOR_SETTINGS_FORMAT,
    thresholds: asJson(thresholds),
    selection: asJson(selection),
  };
  await tx.tumorSettings.upsert({ where: { studyId }, create: { studyId, ...data }, update: data });
}
