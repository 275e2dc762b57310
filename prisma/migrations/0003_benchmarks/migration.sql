-- CreateEnum
CREATE TYPE "Validity" AS ENUM ('current', 'stale', 'retired');

-- CreateEnum
CREATE TYPE "MaskKind" AS ENUM ('reference', 'predicted');

-- CreateEnum
CREATE TYPE "MaskOrigin" AS ENUM ('upload', 'correction', 'restoration', 'synthetic');

-- CreateEnum
CREATE TYPE "RunState" AS ENUM ('collecting', 'scoring', 'scored', 'failed');

-- CreateEnum
CREATE TYPE "AgentMode" AS ENUM ('oracle', 'predicted', 'vision');

-- CreateEnum
CREATE TYPE "TextJobState" AS ENUM ('queued', 'running', 'done', 'cancelled', 'failed');

-- CreateEnum
CREATE TYPE "TextUnitState" AS ENUM ('pending', 'done', 'skipped', 'failed');

-- AlterEnum
ALTER TYPE "ItemKind" ADD VALUE 'tumorvqa';

-- DropIndex
DROP INDEX "Prediction_runId_idx";

-- AlterTable
ALTER TABLE "Item" ADD COLUMN     "detail" JSONB,
ADD COLUMN     "validity" "Validity" NOT NULL DEFAULT 'current';

-- AlterTable
ALTER TABLE "Run" ADD COLUMN     "benchmark" TEXT,
ADD COLUMN     "edition" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "error" TEXT,
ADD COLUMN     "fraction" DOUBLE PRECISION NOT NULL DEFAULT 0,
ADD COLUMN     "releaseId" TEXT,
ADD COLUMN     "result" JSONB,
ADD COLUMN     "revision" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "state" "RunState";

-- AlterTable
ALTER TABLE "Prediction" ADD COLUMN     "detail" JSONB,
ADD COLUMN     "groups" TEXT[] DEFAULT ARRAY[]::TEXT[],
ADD COLUMN     "isSampled" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "position" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "readerId" TEXT NOT NULL DEFAULT '',
ADD COLUMN     "score" DOUBLE PRECISION,
ADD COLUMN     "tallies" JSONB,
ADD COLUMN     "unit" JSONB,
ADD COLUMN     "unitId" TEXT;

-- CreateTable
CREATE TABLE "ReportFacts" (
    "caseId" TEXT NOT NULL,
    "timepoint" "Timepoint" NOT NULL,
    "studyId" TEXT NOT NULL,
    "caseNumber" INTEGER NOT NULL,
    "format" INTEGER NOT NULL DEFAULT 1,
    "observations" JSONB NOT NULL,
    "provenance" JSONB NOT NULL,
    "keys" TEXT[],
    "builtWith" INTEGER,

    CONSTRAINT "ReportFacts_pkey" PRIMARY KEY ("caseId","timepoint")
);

-- CreateTable
CREATE TABLE "FineSchemaVersion" (
    "studyId" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "content" JSONB NOT NULL,
    "note" TEXT NOT NULL,
    "authorId" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "FineSchemaVersion_pkey" PRIMARY KEY ("studyId","version")
);

-- CreateTable
CREATE TABLE "MaskSet" (
    "id" TEXT NOT NULL,
    "scanId" TEXT NOT NULL,
    "kind" "MaskKind" NOT NULL,
    "version" INTEGER NOT NULL,
    "blobHash" TEXT NOT NULL,
    "measurements" JSONB NOT NULL,
    "drawn" INTEGER NOT NULL,
    "origin" "MaskOrigin" NOT NULL,
    "changedLabels" TEXT[],
    "warnings" TEXT[],
    "authorId" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "MaskSet_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "MaskImport" (
    "id" TEXT NOT NULL,
    "studyId" TEXT NOT NULL,
    "actorId" TEXT,
    "kind" "MaskKind" NOT NULL,
    "scanId" TEXT,
    "folder" TEXT,
    "report" JSONB NOT NULL,
    "endedAt" TIMESTAMPTZ(3),
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "MaskImport_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Judgement" (
    "predictionId" TEXT NOT NULL,
    "part" TEXT NOT NULL,
    "judge" TEXT NOT NULL,
    "isPerson" BOOLEAN NOT NULL,
    "isBlind" BOOLEAN NOT NULL DEFAULT false,
    "value" DOUBLE PRECISION,
    "note" TEXT NOT NULL,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Judgement_pkey" PRIMARY KEY ("predictionId","part","judge","isPerson","isBlind")
);

-- CreateTable
CREATE TABLE "AgentToken" (
    "id" TEXT NOT NULL,
    "releaseId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "tokenHash" TEXT NOT NULL,
    "makerId" TEXT NOT NULL,
    "mode" "AgentMode" NOT NULL,
    "noisePercent" INTEGER NOT NULL,
    "seed" INTEGER NOT NULL,
    "calls" INTEGER NOT NULL DEFAULT 0,
    "lastUsedAt" TIMESTAMPTZ(3),
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,
    "revokedAt" TIMESTAMPTZ(3),
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "AgentToken_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ModelEndpoint" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "apiKey" TEXT,
    "takesImages" BOOLEAN NOT NULL,
    "concurrency" INTEGER NOT NULL,
    "timeoutSeconds" INTEGER NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "ModelEndpoint_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "TextJob" (
    "id" TEXT NOT NULL,
    "studyId" TEXT NOT NULL,
    "actorId" TEXT,
    "task" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "format" INTEGER NOT NULL DEFAULT 1,
    "options" JSONB NOT NULL,
    "provenance" JSONB NOT NULL,
    "endpointId" TEXT,
    "lexiconVersion" INTEGER NOT NULL,
    "state" "TextJobState" NOT NULL,
    "error" TEXT,
    "calls" INTEGER NOT NULL DEFAULT 0,
    "cachedCalls" INTEGER NOT NULL DEFAULT 0,
    "promptTokens" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "completionTokens" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "TextJob_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "TextUnit" (
    "jobId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "key" TEXT NOT NULL,
    "caseId" TEXT NOT NULL,
    "state" "TextUnitState" NOT NULL DEFAULT 'pending',
    "error" TEXT,

    CONSTRAINT "TextUnit_pkey" PRIMARY KEY ("jobId","position")
);

-- CreateTable
CREATE TABLE "ModelReply" (
    "caseId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "format" INTEGER NOT NULL DEFAULT 1,
    "reply" JSONB NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "ModelReply_pkey" PRIMARY KEY ("caseId","key")
);

-- CreateTable
CREATE TABLE "ItemOrigin" (
    "itemId" TEXT NOT NULL,
    "caseId" TEXT NOT NULL,
    "format" INTEGER NOT NULL DEFAULT 1,
    "provenance" JSONB NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "ItemOrigin_pkey" PRIMARY KEY ("itemId")
);

-- CreateTable
CREATE TABLE "LexiconVersion" (
    "studyId" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "content" TEXT NOT NULL,
    "note" TEXT NOT NULL,
    "authorId" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "LexiconVersion_pkey" PRIMARY KEY ("studyId","version")
);

-- CreateTable
CREATE TABLE "CrossCheck" (
    "caseId" TEXT NOT NULL,
    "studyId" TEXT NOT NULL,
    "caseNumber" INTEGER NOT NULL,
    "flagged" INTEGER NOT NULL,
    "content" JSONB NOT NULL,

    CONSTRAINT "CrossCheck_pkey" PRIMARY KEY ("caseId")
);

-- CreateTable
CREATE TABLE "TumorSettings" (
    "studyId" TEXT NOT NULL,
    "formatVersion" INTEGER NOT NULL,
    "thresholds" JSONB NOT NULL,
    "selection" JSONB NOT NULL,

    CONSTRAINT "TumorSettings_pkey" PRIMARY KEY ("studyId")
);

-- CreateIndex
CREATE INDEX "ReportFacts_studyId_caseNumber_idx" ON "ReportFacts"("studyId", "caseNumber");

-- CreateIndex
CREATE INDEX "MaskSet_blobHash_idx" ON "MaskSet"("blobHash");

-- CreateIndex
CREATE UNIQUE INDEX "MaskSet_scanId_kind_version_key" ON "MaskSet"("scanId", "kind", "version");

-- CreateIndex
CREATE UNIQUE INDEX "MaskImport_studyId_key" ON "MaskImport"("studyId");

-- CreateIndex
CREATE UNIQUE INDEX "AgentToken_tokenHash_key" ON "AgentToken"("tokenHash");

-- CreateIndex
CREATE INDEX "AgentToken_releaseId_idx" ON "AgentToken"("releaseId");

-- CreateIndex
CREATE UNIQUE INDEX "ModelEndpoint_name_key" ON "ModelEndpoint"("name");

-- CreateIndex
CREATE INDEX "TextJob_studyId_task_idx" ON "TextJob"("studyId", "task");

-- CreateIndex
CREATE INDEX "TextUnit_jobId_state_position_idx" ON "TextUnit"("jobId", "state", "position");

-- CreateIndex
CREATE INDEX "TextUnit_caseId_idx" ON "TextUnit"("caseId");

-- CreateIndex
CREATE INDEX "ItemOrigin_caseId_idx" ON "ItemOrigin"("caseId");

-- CreateIndex
CREATE INDEX "CrossCheck_studyId_flagged_idx" ON "CrossCheck"("studyId", "flagged");

-- CreateIndex
CREATE INDEX "Run_releaseId_benchmark_idx" ON "Run"("releaseId", "benchmark");

-- CreateIndex
CREATE INDEX "Prediction_runId_position_idx" ON "Prediction"("runId", "position");

-- CreateIndex
CREATE INDEX "Prediction_runId_isSampled_idx" ON "Prediction"("runId", "isSampled");

-- CreateIndex
CREATE INDEX "Prediction_caseId_idx" ON "Prediction"("caseId");

-- CreateIndex
CREATE UNIQUE INDEX "Prediction_runId_unitId_readerId_key" ON "Prediction"("runId", "unitId", "readerId");

-- AddForeignKey
ALTER TABLE "Run" ADD CONSTRAINT "Run_releaseId_fkey" FOREIGN KEY ("releaseId") REFERENCES "Release"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Judgement" ADD CONSTRAINT "Judgement_predictionId_fkey" FOREIGN KEY ("predictionId") REFERENCES "Prediction"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "AgentToken" ADD CONSTRAINT "AgentToken_releaseId_fkey" FOREIGN KEY ("releaseId") REFERENCES "Release"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TextJob" ADD CONSTRAINT "TextJob_endpointId_fkey" FOREIGN KEY ("endpointId") REFERENCES "ModelEndpoint"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TextUnit" ADD CONSTRAINT "TextUnit_jobId_fkey" FOREIGN KEY ("jobId") REFERENCES "TextJob"("id") ON DELETE CASCADE ON UPDATE CASCADE;
