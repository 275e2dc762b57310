import type { Transaction } from '../db/transaction';

// A withdrawn patient's numbers are not given again: exports and readers' notes still mean that patient by them.

/** With the study locked. */
export async function nextPatientNumber(tx: Transaction, studyId: string): Promise<number> {
  const [{ last }] = await tx.$queryRaw<{ last: number | null }[]>`
    SELECT greatest(
      (SELECT max(number) FROM "Patient" WHERE "studyId" = ${studyId}),
      (SELECT max(number) FROM "PatientWithdrawal" WHERE "studyId" = ${studyId})) AS last`;
  return (last ?? 0) + 1;
}

/** With the study locked. */
export async function nextCaseNumber(tx: Transaction, studyId: string): Promise<number> {
  const [{ last }] = await tx.$queryRaw<{ last: number | null }[]>`
    SELECT greatest(
      (SELECT max(number) FROM "Case" WHERE "studyId" = ${studyId}),
      (SELECT max(erased) FROM "PatientWithdrawal", unnest("caseNumbers") AS erased WHERE "studyId" = ${studyId})) AS last`;
  return (last ?? 0) + 1;
}
