-- CreateEnum
CREATE TYPE "BulkState" AS ENUM ('running', 'done', 'stopped', 'undoing', 'undone', 'failed');

-- AlterTable
ALTER TABLE "Item" ADD COLUMN     "editedText" TEXT NOT NULL DEFAULT '';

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

-- CreateIndex
CREATE INDEX "CaseReview_studyId_caseNumber_idx" ON "CaseReview"("studyId", "caseNumber");

-- CreateIndex
CREATE INDEX "BulkAction_studyId_actorId_idx" ON "BulkAction"("studyId", "actorId");

-- CreateIndex
CREATE UNIQUE INDEX "Release_studyId_number_key" ON "Release"("studyId", "number");

-- CreateIndex
CREATE INDEX "ReleaseEntry_caseId_idx" ON "ReleaseEntry"("caseId");

-- AddForeignKey
ALTER TABLE "Decision" ADD CONSTRAINT "Decision_itemId_fkey" FOREIGN KEY ("itemId") REFERENCES "Item"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Decision" ADD CONSTRAINT "Decision_deciderId_fkey" FOREIGN KEY ("deciderId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Decision" ADD CONSTRAINT "Decision_bulkActionId_fkey" FOREIGN KEY ("bulkActionId") REFERENCES "BulkAction"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "BulkAction" ADD CONSTRAINT "BulkAction_actorId_fkey" FOREIGN KEY ("actorId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Release" ADD CONSTRAINT "Release_authorId_fkey" FOREIGN KEY ("authorId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ReleaseEntry" ADD CONSTRAINT "ReleaseEntry_releaseId_fkey" FOREIGN KEY ("releaseId") REFERENCES "Release"("id") ON DELETE CASCADE ON UPDATE CASCADE;
