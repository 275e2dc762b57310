-- CreateEnum
CREATE TYPE "TextJobState" AS ENUM ('queued', 'running', 'done', 'cancelled', 'failed');

-- CreateEnum
CREATE TYPE "TextUnitState" AS ENUM ('pending', 'done', 'skipped', 'failed');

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

-- AddForeignKey
ALTER TABLE "TextJob" ADD CONSTRAINT "TextJob_endpointId_fkey" FOREIGN KEY ("endpointId") REFERENCES "ModelEndpoint"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TextUnit" ADD CONSTRAINT "TextUnit_jobId_fkey" FOREIGN KEY ("jobId") REFERENCES "TextJob"("id") ON DELETE CASCADE ON UPDATE CASCADE;
