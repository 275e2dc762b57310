import { z } from 'zod';
import {
  choicesSchema,
  cohortRequestSchema,
  exclusionSchema,
  surveySchema,
  type ExclusionCounts,
} from '@/lib/contracts/cohort';
import type { PairingOptions, PatientChoices } from '@/lib/domain/cohort/cohort';
import type { App } from '../../app';
import type { Import, ImportPatient } from '../../db/generated/client';
import type { Transaction } from '../../db/transaction';
import { Workspace } from './workspace';

const storedRequestSchema = z.object({ cohort: cohortRequestSchema.extend({ followLinks: z.boolean() }) });
export type StoredRequest = z.infer<typeof storedRequestSchema>;

export const isCohort = ({ request }: Import): boolean =>
  typeof request === 'object' && request !== null && 'cohort' in request;
export const requestOf = ({ request }: Import): StoredRequest['cohort'] =>
  storedRequestSchema.parse(request).cohort;
export const workspaceOf = (app: App, importId: string): Workspace =>
  new Workspace({ store: app.store.place, importId });
export const choicesOf = ({ choices }: Pick<ImportPatient, 'choices'>): PatientChoices =>
  choicesSchema.parse(choices ?? {});

export const pairingOf = (found: Import): PairingOptions => ({
  pairing: requestOf(found).options.pairing,
  singles: surveySchema.parse(found.survey).singles,
});

export async function countExclusions(
  db: Transaction,
  importId: string,
  onlyStored = false,
): Promise<ExclusionCounts> {
  const rows = await db.$queryRaw<{ reason: string; exams: number }[]>`
    SELECT reason, count(*)::int AS exams FROM "ImportPatient", unnest(exclusions) AS reason
    WHERE "importId" = ${importId} AND (outcome IS NOT NULL OR NOT ${onlyStored})
    GROUP BY reason ORDER BY exams DESC, reason`;
  return rows.map(({ reason, exams }) => ({ reason: exclusionSchema.parse(reason), exams }));
}
