import type { Prisma } from '../db/generated/client';

const CASES = 'SELECT id FROM "Case" WHERE "patientId" = $1';
const OF_PATIENT = '"patientId" = $1';
const OF_CASE = `"caseId" IN (${CASES})`;
const OF_SCAN = `"scanId" IN (SELECT id FROM "Scan" WHERE ${OF_PATIENT})`;
const OF_ITEM = `"itemId" IN (SELECT id FROM "Item" WHERE ${OF_CASE})`;
const OF_READ = `"assignmentId" IN (SELECT id FROM "Assignment" WHERE ${OF_CASE})`;

/**
 * The rows that are a patient's, whose id is `$1`, in the order in which they can be deleted. Each table has a
 * foreign key that leads to the patient, so a job that finishes late cannot write them back.
 */
export const ERASED = {
  TextUnit: OF_CASE,
  ModelReply: OF_CASE,
  Judgement: `"predictionId" IN (SELECT id FROM "Prediction" WHERE ${OF_CASE})`,
  Prediction: OF_CASE,
  // DeltaMed's showings. The leaderboard's runs are amended.
  Run: OF_READ,
  ReleaseEntry: OF_CASE,
  Response: OF_READ,
  Assignment: OF_CASE,
  Decision: OF_ITEM,
  ReferenceAnswer: `"itemVersionId" IN (SELECT id FROM "ItemVersion" WHERE ${OF_ITEM})`,
  ItemVersion: OF_ITEM,
  ItemOrigin: OF_CASE,
  Item: OF_CASE,
  CaseReview: OF_CASE,
  CrossCheck: OF_CASE,
  GoldCase: OF_CASE,
  SampledCase: OF_CASE,
  ReportFacts: OF_CASE,
  SourceReport: OF_CASE,
  ReplacedRegistration: OF_CASE,
  Case: OF_PATIENT,
  MaskSet: OF_SCAN,
  ScanKey: OF_SCAN,
  Scan: OF_PATIENT,
  Exam: OF_PATIENT,
  ClinicalNote: OF_PATIENT,
  PatientKey: OF_PATIENT,
  Patient: 'id = $1',
} satisfies Partial<Record<Prisma.ModelName, string>>;

/** Their rows are a whole study's, and may mention a patient. See erase.ts and traces.ts. */
export const AMENDED = [
  'BulkAction',
  'Import',
  'ImportPatient',
  'MaskImport',
  'Metric',
  'Release',
  'TextJob',
] satisfies Prisma.ModelName[];

/** Accounts, settings, ids and counts. A test fails for a table that is in none of these three lists. */
export const WITHOUT_PATIENTS = [
  'Account',
  'AgentToken',
  'ApiToken',
  'AttemptCount',
  'AuditEntry',
  'DiscardedBlob',
  'ErasedRead',
  'FineSchemaVersion',
  'FormerMember',
  'Invitation',
  'LexiconVersion',
  'Member',
  'ModelEndpoint',
  'PasswordReset',
  'PatientWithdrawal',
  'Protocol',
  'SecondFactor',
  'Session',
  'Setting',
  'Study',
  'TumorSettings',
  'Unblinding',
  'User',
  'Verification',
  'ViewerPreferences',
] satisfies Prisma.ModelName[];
