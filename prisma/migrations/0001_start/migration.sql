-- CreateSchema
CREATE SCHEMA IF NOT EXISTS "public";

-- CreateEnum
CREATE TYPE "UserKind" AS ENUM ('person', 'demo', 'simulated');

-- CreateEnum
CREATE TYPE "Seniority" AS ENUM ('student', 'resident', 'fellow', 'attending', 'other');

-- CreateEnum
CREATE TYPE "Role" AS ENUM ('physician', 'annotator', 'pi', 'adjudicator');

-- CreateEnum
CREATE TYPE "Timepoint" AS ENUM ('baseline', 'followup');

-- CreateEnum
CREATE TYPE "ImportState" AS ENUM ('uploading', 'queued', 'running', 'preview', 'done', 'failed', 'cancelled');

-- CreateEnum
CREATE TYPE "ItemKind" AS ENUM ('report', 'events', 'finebench', 'spatialvqa');

-- CreateEnum
CREATE TYPE "CurationStatus" AS ENUM ('open', 'accepted', 'edited', 'rejected', 'escalated', 'disputed');

-- CreateEnum
CREATE TYPE "VersionOrigin" AS ENUM ('import', 'curation');

-- CreateEnum
CREATE TYPE "BulkState" AS ENUM ('running', 'done', 'stopped', 'undoing', 'undone', 'failed');

-- CreateEnum
CREATE TYPE "Purpose" AS ENUM ('main', 'calibration', 'gold', 'repeat', 'planted', 'preview');

-- CreateEnum
CREATE TYPE "Secret" AS ENUM ('reads', 'answers', 'identities');

-- CreateEnum
CREATE TYPE "Withdrawal" AS ENUM ('skipped', 'readerLeft');

-- CreateTable
CREATE TABLE "User" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "emailVerified" BOOLEAN NOT NULL DEFAULT false,
    "image" TEXT,
    "kind" "UserKind" NOT NULL DEFAULT 'person',
    "isAdmin" BOOLEAN NOT NULL DEFAULT false,
    "specialty" TEXT,
    "seniority" "Seniority",
    "experienceYears" INTEGER,
    "deactivatedAt" TIMESTAMPTZ(3),
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "User_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Session" (
    "id" TEXT NOT NULL,
    "token" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,
    "ipAddress" TEXT,
    "userAgent" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Session_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Account" (
    "id" TEXT NOT NULL,
    "accountId" TEXT NOT NULL,
    "providerId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "password" TEXT,
    "accessToken" TEXT,
    "refreshToken" TEXT,
    "idToken" TEXT,
    "accessTokenExpiresAt" TIMESTAMPTZ(3),
    "refreshTokenExpiresAt" TIMESTAMPTZ(3),
    "scope" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Account_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Verification" (
    "id" TEXT NOT NULL,
    "identifier" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Verification_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Invitation" (
    "id" TEXT NOT NULL,
    "tokenHash" TEXT NOT NULL,
    "studyId" TEXT,
    "role" "Role",
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,
    "usedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Invitation_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "PasswordReset" (
    "userId" TEXT NOT NULL,
    "tokenHash" TEXT NOT NULL,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "PasswordReset_pkey" PRIMARY KEY ("userId")
);

-- CreateTable
CREATE TABLE "Setting" (
    "name" TEXT NOT NULL,
    "value" TEXT NOT NULL,

    CONSTRAINT "Setting_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "Member" (
    "studyId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "role" "Role" NOT NULL,
    "ownCases" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Member_pkey" PRIMARY KEY ("studyId","userId","role")
);

-- CreateTable
CREATE TABLE "FormerMember" (
    "studyId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "roles" "Role"[],
    "since" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "FormerMember_pkey" PRIMARY KEY ("studyId","userId")
);

-- CreateTable
CREATE TABLE "AuditEntry" (
    "id" BIGSERIAL NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "actorId" TEXT,
    "studyId" TEXT,
    "action" TEXT NOT NULL,
    "subjectId" TEXT NOT NULL,
    "detail" JSONB,

    CONSTRAINT "AuditEntry_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Patient" (
    "id" TEXT NOT NULL,
    "studyId" TEXT NOT NULL,
    "number" INTEGER NOT NULL DEFAULT 0,
    "pseudonym" TEXT NOT NULL,
    "split" TEXT,

    CONSTRAINT "Patient_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "PatientKey" (
    "patientId" TEXT NOT NULL,
    "studyId" TEXT NOT NULL,
    "sourceId" TEXT NOT NULL,
    "otherIds" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "dateShiftDays" INTEGER NOT NULL,

    CONSTRAINT "PatientKey_pkey" PRIMARY KEY ("patientId")
);

-- CreateTable
CREATE TABLE "Exam" (
    "id" TEXT NOT NULL,
    "patientId" TEXT NOT NULL,
    "sourceKey" TEXT NOT NULL,
    "names" TEXT[],
    "date" TEXT,
    "position" INTEGER NOT NULL,
    "split" TEXT,
    "excluded" TEXT,
    "labels" JSONB,

    CONSTRAINT "Exam_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ScanKey" (
    "scanId" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "foundId" TEXT,
    "studyUid" TEXT,
    "seriesUid" TEXT,
    "frameOfReferenceUid" TEXT,
    "sopUids" TEXT[],

    CONSTRAINT "ScanKey_pkey" PRIMARY KEY ("scanId")
);

-- CreateTable
CREATE TABLE "ClinicalNote" (
    "id" TEXT NOT NULL,
    "patientId" TEXT NOT NULL,
    "date" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "importKey" TEXT NOT NULL,

    CONSTRAINT "ClinicalNote_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Scan" (
    "id" TEXT NOT NULL,
    "patientId" TEXT NOT NULL,
    "manifestHash" TEXT NOT NULL,
    "pixelsHash" TEXT,
    "examId" TEXT,
    "version" INTEGER NOT NULL DEFAULT 1,
    "grid" JSONB NOT NULL,
    "facts" JSONB NOT NULL,
    "sourceSha256" TEXT,
    "importerVersion" INTEGER NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Scan_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Case" (
    "id" TEXT NOT NULL,
    "studyId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "patientId" TEXT NOT NULL,
    "baselineId" TEXT,
    "followupId" TEXT,
    "baselineExamId" TEXT,
    "followupExamId" TEXT,
    "registrationHash" TEXT,
    "registrationQuality" JSONB,
    "synthetic" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Case_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "SourceReport" (
    "caseId" TEXT NOT NULL,
    "timepoint" "Timepoint" NOT NULL,
    "findings" TEXT NOT NULL,
    "impression" TEXT NOT NULL,

    CONSTRAINT "SourceReport_pkey" PRIMARY KEY ("caseId","timepoint")
);

-- CreateTable
CREATE TABLE "Import" (
    "id" TEXT NOT NULL,
    "studyId" TEXT NOT NULL,
    "actorId" TEXT,
    "state" "ImportState" NOT NULL,
    "request" JSONB,
    "resumeKey" TEXT,
    "survey" JSONB,
    "confirmed" BOOLEAN NOT NULL DEFAULT false,
    "progress" JSONB,
    "result" JSONB,
    "error" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Import_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ImportPatient" (
    "importId" TEXT NOT NULL,
    "sourceId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "choices" JSONB,
    "cases" INTEGER NOT NULL,
    "needsOrder" BOOLEAN NOT NULL,
    "hasWarnings" BOOLEAN NOT NULL,
    "exclusions" TEXT[],
    "outcome" JSONB,

    CONSTRAINT "ImportPatient_pkey" PRIMARY KEY ("importId","sourceId")
);

-- CreateTable
CREATE TABLE "Item" (
    "id" TEXT NOT NULL,
    "caseId" TEXT NOT NULL,
    "kind" "ItemKind" NOT NULL,
    "position" INTEGER NOT NULL,
    "importKey" TEXT,
    "source" TEXT,
    "support" TEXT,
    "curation" "CurationStatus" NOT NULL DEFAULT 'open',
    "flags" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "searchText" TEXT NOT NULL DEFAULT '',
    "editedText" TEXT NOT NULL DEFAULT '',

    CONSTRAINT "Item_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ItemVersion" (
    "id" TEXT NOT NULL,
    "itemId" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "origin" "VersionOrigin" NOT NULL DEFAULT 'import',
    "content" JSONB NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "ItemVersion_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ReferenceAnswer" (
    "itemVersionId" TEXT NOT NULL,
    "answer" TEXT NOT NULL,

    CONSTRAINT "ReferenceAnswer_pkey" PRIMARY KEY ("itemVersionId")
);

-- CreateTable
CREATE TABLE "ViewerPreferences" (
    "userId" TEXT NOT NULL,
    "formatVersion" INTEGER NOT NULL DEFAULT 1,
    "value" JSONB NOT NULL,

    CONSTRAINT "ViewerPreferences_pkey" PRIMARY KEY ("userId")
);

-- CreateTable
CREATE TABLE "Decision" (
    "itemId" TEXT NOT NULL,
    "role" "Role" NOT NULL,
    "revision" INTEGER NOT NULL,
    "value" JSONB NOT NULL,
    "basis" TEXT[],
    "note" TEXT NOT NULL,
    "deciderId" TEXT NOT NULL,
    "bulkActionId" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Decision_pkey" PRIMARY KEY ("itemId","role","revision")
);

-- CreateTable
CREATE TABLE "CaseReview" (
    "caseId" TEXT NOT NULL,
    "studyId" TEXT NOT NULL,
    "caseNumber" INTEGER NOT NULL,
    "disputed" INTEGER NOT NULL,
    "escalated" INTEGER NOT NULL,
    "decided" INTEGER NOT NULL,
    "agreed" INTEGER NOT NULL,

    CONSTRAINT "CaseReview_pkey" PRIMARY KEY ("caseId")
);

-- CreateTable
CREATE TABLE "BulkAction" (
    "id" TEXT NOT NULL,
    "studyId" TEXT NOT NULL,
    "actorId" TEXT NOT NULL,
    "request" JSONB NOT NULL,
    "state" "BulkState" NOT NULL,
    "passed" INTEGER NOT NULL DEFAULT 0,
    "changed" INTEGER NOT NULL DEFAULT 0,
    "restored" INTEGER NOT NULL DEFAULT 0,
    "undoneAt" TIMESTAMPTZ(3),
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "BulkAction_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Release" (
    "id" TEXT NOT NULL,
    "studyId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "authorId" TEXT NOT NULL,
    "format" INTEGER NOT NULL,
    "withUnreviewed" BOOLEAN NOT NULL,
    "passed" INTEGER NOT NULL DEFAULT 0,
    "manifest" JSONB NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "frozenAt" TIMESTAMPTZ(3),
    "failedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Release_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ReleaseEntry" (
    "releaseId" TEXT NOT NULL,
    "kind" "ItemKind" NOT NULL,
    "patient" TEXT NOT NULL,
    "caseNumber" INTEGER NOT NULL,
    "caseId" TEXT NOT NULL,
    "case" JSONB NOT NULL,
    "items" JSONB NOT NULL,

    CONSTRAINT "ReleaseEntry_pkey" PRIMARY KEY ("releaseId","kind","patient","caseNumber")
);

-- CreateTable
CREATE TABLE "Metric" (
    "studyId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "scores" JSONB NOT NULL,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Metric_pkey" PRIMARY KEY ("studyId","name")
);

-- CreateTable
CREATE TABLE "Study" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "isDemo" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "draft" JSONB,

    CONSTRAINT "Study_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Protocol" (
    "id" TEXT NOT NULL,
    "studyId" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "content" JSONB NOT NULL,
    "design" JSONB,
    "flow" JSONB,
    "note" TEXT NOT NULL DEFAULT '',
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Protocol_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "SampledCase" (
    "caseId" TEXT NOT NULL,
    "studyId" TEXT NOT NULL,
    "caseNumber" INTEGER NOT NULL,
    "purpose" "Purpose" NOT NULL,
    "stratum" TEXT NOT NULL,
    "planted" JSONB,
    "claims" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "SampledCase_pkey" PRIMARY KEY ("caseId")
);

-- CreateTable
CREATE TABLE "GoldCase" (
    "caseId" TEXT NOT NULL,
    "studyId" TEXT NOT NULL,
    "purpose" "Purpose" NOT NULL,
    "answers" JSONB NOT NULL,
    "explanation" TEXT NOT NULL,
    "authorId" TEXT NOT NULL,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "GoldCase_pkey" PRIMARY KEY ("caseId")
);

-- CreateTable
CREATE TABLE "Unblinding" (
    "studyId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "secret" "Secret" NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Unblinding_pkey" PRIMARY KEY ("studyId","userId","secret")
);

-- CreateTable
CREATE TABLE "Assignment" (
    "id" TEXT NOT NULL,
    "caseId" TEXT NOT NULL,
    "readerId" TEXT NOT NULL,
    "role" "Role" NOT NULL,
    "protocolId" TEXT NOT NULL,
    "purpose" "Purpose" NOT NULL DEFAULT 'main',
    "repeatOfId" TEXT,
    "planted" JSONB,
    "position" INTEGER NOT NULL,
    "drawn" INTEGER NOT NULL DEFAULT 0,
    "session" INTEGER NOT NULL DEFAULT 1,
    "openedAt" TIMESTAMPTZ(3),
    "startedAt" TIMESTAMPTZ(3),
    "savedAt" TIMESTAMPTZ(3),
    "submittedAt" TIMESTAMPTZ(3),
    "lockedAt" TIMESTAMPTZ(3),
    "closedAt" TIMESTAMPTZ(3),
    "unaidedLockedAt" TIMESTAMPTZ(3),
    "modelShownAt" TIMESTAMPTZ(3),
    "activeSeconds" INTEGER NOT NULL DEFAULT 0,
    "visits" JSONB,
    "flagReason" TEXT,
    "flagNote" TEXT,
    "flaggedAt" TIMESTAMPTZ(3),
    "withdrawnAt" TIMESTAMPTZ(3),
    "withdrawal" "Withdrawal",
    "scanChangedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Assignment_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Response" (
    "assignmentId" TEXT NOT NULL,
    "itemVersionId" TEXT NOT NULL,
    "revision" INTEGER NOT NULL,
    "editId" TEXT NOT NULL,
    "value" JSONB NOT NULL,
    "aided" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Response_pkey" PRIMARY KEY ("assignmentId","itemVersionId","revision")
);

-- CreateTable
CREATE TABLE "Run" (
    "id" TEXT NOT NULL,
    "studyId" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "provenance" JSONB NOT NULL,
    "assignmentId" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Run_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Prediction" (
    "id" TEXT NOT NULL,
    "runId" TEXT NOT NULL,
    "caseId" TEXT NOT NULL,
    "content" JSONB NOT NULL,

    CONSTRAINT "Prediction_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "User_email_key" ON "User"("email");

-- CreateIndex
CREATE UNIQUE INDEX "Session_token_key" ON "Session"("token");

-- CreateIndex
CREATE INDEX "Session_userId_idx" ON "Session"("userId");

-- CreateIndex
CREATE INDEX "Account_userId_idx" ON "Account"("userId");

-- CreateIndex
CREATE INDEX "Verification_identifier_idx" ON "Verification"("identifier");

-- CreateIndex
CREATE UNIQUE INDEX "Invitation_tokenHash_key" ON "Invitation"("tokenHash");

-- CreateIndex
CREATE UNIQUE INDEX "PasswordReset_tokenHash_key" ON "PasswordReset"("tokenHash");

-- CreateIndex
CREATE INDEX "Member_userId_idx" ON "Member"("userId");

-- CreateIndex
CREATE INDEX "AuditEntry_studyId_id_idx" ON "AuditEntry"("studyId", "id");

-- CreateIndex
CREATE INDEX "Patient_studyId_number_idx" ON "Patient"("studyId", "number");

-- CreateIndex
CREATE UNIQUE INDEX "Patient_studyId_pseudonym_key" ON "Patient"("studyId", "pseudonym");

-- CreateIndex
CREATE UNIQUE INDEX "PatientKey_studyId_sourceId_key" ON "PatientKey"("studyId", "sourceId");

-- CreateIndex
CREATE UNIQUE INDEX "Exam_patientId_sourceKey_key" ON "Exam"("patientId", "sourceKey");

-- CreateIndex
CREATE UNIQUE INDEX "ClinicalNote_patientId_importKey_key" ON "ClinicalNote"("patientId", "importKey");

-- CreateIndex
CREATE INDEX "Scan_patientId_idx" ON "Scan"("patientId");

-- CreateIndex
CREATE INDEX "Scan_manifestHash_idx" ON "Scan"("manifestHash");

-- CreateIndex
CREATE INDEX "Scan_pixelsHash_idx" ON "Scan"("pixelsHash");

-- CreateIndex
CREATE UNIQUE INDEX "Scan_examId_manifestHash_key" ON "Scan"("examId", "manifestHash");

-- CreateIndex
CREATE INDEX "Case_patientId_idx" ON "Case"("patientId");

-- CreateIndex
CREATE INDEX "Case_baselineExamId_idx" ON "Case"("baselineExamId");

-- CreateIndex
CREATE INDEX "Case_followupExamId_idx" ON "Case"("followupExamId");

-- CreateIndex
CREATE UNIQUE INDEX "Case_studyId_number_key" ON "Case"("studyId", "number");

-- CreateIndex
CREATE INDEX "Import_studyId_idx" ON "Import"("studyId");

-- CreateIndex
CREATE INDEX "ImportPatient_importId_position_idx" ON "ImportPatient"("importId", "position");

-- CreateIndex
CREATE UNIQUE INDEX "Item_caseId_importKey_key" ON "Item"("caseId", "importKey");

-- CreateIndex
CREATE UNIQUE INDEX "ItemVersion_itemId_version_key" ON "ItemVersion"("itemId", "version");

-- CreateIndex
CREATE INDEX "CaseReview_studyId_caseNumber_idx" ON "CaseReview"("studyId", "caseNumber");

-- CreateIndex
CREATE INDEX "BulkAction_studyId_actorId_idx" ON "BulkAction"("studyId", "actorId");

-- CreateIndex
CREATE UNIQUE INDEX "Release_studyId_number_key" ON "Release"("studyId", "number");

-- CreateIndex
CREATE INDEX "ReleaseEntry_caseId_idx" ON "ReleaseEntry"("caseId");

-- CreateIndex
CREATE UNIQUE INDEX "Study_name_key" ON "Study"("name");

-- CreateIndex
CREATE UNIQUE INDEX "Protocol_studyId_version_key" ON "Protocol"("studyId", "version");

-- CreateIndex
CREATE INDEX "SampledCase_studyId_idx" ON "SampledCase"("studyId");

-- CreateIndex
CREATE INDEX "GoldCase_studyId_idx" ON "GoldCase"("studyId");

-- CreateIndex
CREATE INDEX "Assignment_readerId_drawn_position_idx" ON "Assignment"("readerId", "drawn", "position");

-- CreateIndex
CREATE INDEX "Assignment_readerId_position_idx" ON "Assignment"("readerId", "position");

-- CreateIndex
CREATE INDEX "Assignment_protocolId_idx" ON "Assignment"("protocolId");

-- CreateIndex
CREATE UNIQUE INDEX "Assignment_caseId_readerId_role_purpose_key" ON "Assignment"("caseId", "readerId", "role", "purpose");

-- CreateIndex
CREATE INDEX "Response_itemVersionId_idx" ON "Response"("itemVersionId");

-- CreateIndex
CREATE UNIQUE INDEX "Response_assignmentId_editId_key" ON "Response"("assignmentId", "editId");

-- CreateIndex
CREATE INDEX "Run_assignmentId_idx" ON "Run"("assignmentId");

-- CreateIndex
CREATE INDEX "Prediction_runId_idx" ON "Prediction"("runId");

-- AddForeignKey
ALTER TABLE "Session" ADD CONSTRAINT "Session_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Account" ADD CONSTRAINT "Account_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Invitation" ADD CONSTRAINT "Invitation_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "Study"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PasswordReset" ADD CONSTRAINT "PasswordReset_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Member" ADD CONSTRAINT "Member_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "Study"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Member" ADD CONSTRAINT "Member_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "FormerMember" ADD CONSTRAINT "FormerMember_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Patient" ADD CONSTRAINT "Patient_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "Study"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PatientKey" ADD CONSTRAINT "PatientKey_patientId_fkey" FOREIGN KEY ("patientId") REFERENCES "Patient"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Exam" ADD CONSTRAINT "Exam_patientId_fkey" FOREIGN KEY ("patientId") REFERENCES "Patient"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ScanKey" ADD CONSTRAINT "ScanKey_scanId_fkey" FOREIGN KEY ("scanId") REFERENCES "Scan"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ClinicalNote" ADD CONSTRAINT "ClinicalNote_patientId_fkey" FOREIGN KEY ("patientId") REFERENCES "Patient"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Scan" ADD CONSTRAINT "Scan_patientId_fkey" FOREIGN KEY ("patientId") REFERENCES "Patient"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Scan" ADD CONSTRAINT "Scan_examId_fkey" FOREIGN KEY ("examId") REFERENCES "Exam"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Case" ADD CONSTRAINT "Case_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "Study"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Case" ADD CONSTRAINT "Case_patientId_fkey" FOREIGN KEY ("patientId") REFERENCES "Patient"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Case" ADD CONSTRAINT "Case_baselineId_fkey" FOREIGN KEY ("baselineId") REFERENCES "Scan"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Case" ADD CONSTRAINT "Case_followupId_fkey" FOREIGN KEY ("followupId") REFERENCES "Scan"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Case" ADD CONSTRAINT "Case_baselineExamId_fkey" FOREIGN KEY ("baselineExamId") REFERENCES "Exam"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Case" ADD CONSTRAINT "Case_followupExamId_fkey" FOREIGN KEY ("followupExamId") REFERENCES "Exam"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SourceReport" ADD CONSTRAINT "SourceReport_caseId_fkey" FOREIGN KEY ("caseId") REFERENCES "Case"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Import" ADD CONSTRAINT "Import_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "Study"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ImportPatient" ADD CONSTRAINT "ImportPatient_importId_fkey" FOREIGN KEY ("importId") REFERENCES "Import"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Item" ADD CONSTRAINT "Item_caseId_fkey" FOREIGN KEY ("caseId") REFERENCES "Case"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ItemVersion" ADD CONSTRAINT "ItemVersion_itemId_fkey" FOREIGN KEY ("itemId") REFERENCES "Item"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ReferenceAnswer" ADD CONSTRAINT "ReferenceAnswer_itemVersionId_fkey" FOREIGN KEY ("itemVersionId") REFERENCES "ItemVersion"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ViewerPreferences" ADD CONSTRAINT "ViewerPreferences_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Decision" ADD CONSTRAINT "Decision_itemId_fkey" FOREIGN KEY ("itemId") REFERENCES "Item"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Decision" ADD CONSTRAINT "Decision_deciderId_fkey" FOREIGN KEY ("deciderId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Decision" ADD CONSTRAINT "Decision_bulkActionId_fkey" FOREIGN KEY ("bulkActionId") REFERENCES "BulkAction"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "BulkAction" ADD CONSTRAINT "BulkAction_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "Study"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "BulkAction" ADD CONSTRAINT "BulkAction_actorId_fkey" FOREIGN KEY ("actorId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Release" ADD CONSTRAINT "Release_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "Study"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Release" ADD CONSTRAINT "Release_authorId_fkey" FOREIGN KEY ("authorId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ReleaseEntry" ADD CONSTRAINT "ReleaseEntry_releaseId_fkey" FOREIGN KEY ("releaseId") REFERENCES "Release"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Metric" ADD CONSTRAINT "Metric_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "Study"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Protocol" ADD CONSTRAINT "Protocol_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "Study"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Assignment" ADD CONSTRAINT "Assignment_caseId_fkey" FOREIGN KEY ("caseId") REFERENCES "Case"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Assignment" ADD CONSTRAINT "Assignment_readerId_fkey" FOREIGN KEY ("readerId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Assignment" ADD CONSTRAINT "Assignment_protocolId_fkey" FOREIGN KEY ("protocolId") REFERENCES "Protocol"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Response" ADD CONSTRAINT "Response_assignmentId_fkey" FOREIGN KEY ("assignmentId") REFERENCES "Assignment"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Response" ADD CONSTRAINT "Response_itemVersionId_fkey" FOREIGN KEY ("itemVersionId") REFERENCES "ItemVersion"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Run" ADD CONSTRAINT "Run_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "Study"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Run" ADD CONSTRAINT "Run_assignmentId_fkey" FOREIGN KEY ("assignmentId") REFERENCES "Assignment"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Prediction" ADD CONSTRAINT "Prediction_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Prediction" ADD CONSTRAINT "Prediction_caseId_fkey" FOREIGN KEY ("caseId") REFERENCES "Case"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
