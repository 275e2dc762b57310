-- CreateEnum
CREATE TYPE "Purpose" AS ENUM ('main', 'calibration', 'gold', 'repeat', 'planted', 'preview');

-- CreateEnum
CREATE TYPE "Secret" AS ENUM ('reads', 'answers', 'identities');

-- CreateEnum
CREATE TYPE "Withdrawal" AS ENUM ('skipped', 'readerLeft');

-- DropIndex
DROP INDEX "Assignment_caseId_readerId_role_key";

-- AlterTable
ALTER TABLE "Study" ADD COLUMN     "draft" JSONB;

-- AlterTable
ALTER TABLE "Protocol" ADD COLUMN     "design" JSONB,
ADD COLUMN     "flow" JSONB,
ADD COLUMN     "note" TEXT NOT NULL DEFAULT '';

-- AlterTable
ALTER TABLE "Assignment" ADD COLUMN     "activeSeconds" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "flagNote" TEXT,
ADD COLUMN     "flagReason" TEXT,
ADD COLUMN     "flaggedAt" TIMESTAMPTZ(3),
ADD COLUMN     "lockedAt" TIMESTAMPTZ(3),
ADD COLUMN     "modelShownAt" TIMESTAMPTZ(3),
ADD COLUMN     "openedAt" TIMESTAMPTZ(3),
ADD COLUMN     "planted" JSONB,
ADD COLUMN     "purpose" "Purpose" NOT NULL DEFAULT 'main',
ADD COLUMN     "repeatOfId" TEXT,
ADD COLUMN     "session" INTEGER NOT NULL DEFAULT 1,
ADD COLUMN     "unaidedLockedAt" TIMESTAMPTZ(3),
ADD COLUMN     "visits" JSONB,
ADD COLUMN     "withdrawal" "Withdrawal",
ADD COLUMN     "withdrawnAt" TIMESTAMPTZ(3);

-- AlterTable
ALTER TABLE "Response" ADD COLUMN     "aided" BOOLEAN NOT NULL DEFAULT false;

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

-- CreateIndex
CREATE INDEX "SampledCase_studyId_idx" ON "SampledCase"("studyId");

-- CreateIndex
CREATE INDEX "GoldCase_studyId_idx" ON "GoldCase"("studyId");

-- CreateIndex
CREATE INDEX "Assignment_protocolId_idx" ON "Assignment"("protocolId");

-- CreateIndex
CREATE UNIQUE INDEX "Assignment_caseId_readerId_role_purpose_key" ON "Assignment"("caseId", "readerId", "role", "purpose");
