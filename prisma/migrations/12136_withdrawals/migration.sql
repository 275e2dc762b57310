-- CreateEnum
CREATE TYPE "BlobKind" AS ENUM ('scan', 'registration', 'masks');

-- CreateTable
CREATE TABLE "PatientWithdrawal" (
    "patientId" TEXT NOT NULL,
    "studyId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "pseudonym" TEXT NOT NULL,
    "caseNumbers" INTEGER[],
    "reason" TEXT NOT NULL,
    "actorId" TEXT,
    "withdrawnAt" TIMESTAMPTZ(3) NOT NULL,
    "fingerprints" TEXT[],
    "importAllowedAt" TIMESTAMPTZ(3),
    "counts" JSONB NOT NULL,
    "erasedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "finishedAt" TIMESTAMPTZ(3),

    CONSTRAINT "PatientWithdrawal_pkey" PRIMARY KEY ("patientId")
);

-- CreateTable
CREATE TABLE "DiscardedBlob" (
    "patientId" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "kind" "BlobKind" NOT NULL,
    "pixelsHash" TEXT,
    "madeFrom" TEXT[],

    CONSTRAINT "DiscardedBlob_pkey" PRIMARY KEY ("patientId","hash")
);

-- CreateTable
CREATE TABLE "ErasedRead" (
    "assignmentId" TEXT NOT NULL,
    "studyId" TEXT NOT NULL,
    "readerId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,

    CONSTRAINT "ErasedRead_pkey" PRIMARY KEY ("assignmentId")
);

-- CreateTable
CREATE TABLE "ReplacedRegistration" (
    "caseId" TEXT NOT NULL,
    "hash" TEXT NOT NULL,

    CONSTRAINT "ReplacedRegistration_pkey" PRIMARY KEY ("caseId","hash")
);

-- CreateIndex
CREATE INDEX "PatientWithdrawal_studyId_number_idx" ON "PatientWithdrawal"("studyId", "number");

-- CreateIndex
CREATE INDEX "ErasedRead_readerId_studyId_idx" ON "ErasedRead"("readerId", "studyId");

-- AddForeignKey
ALTER TABLE "ReportFacts" ADD CONSTRAINT "ReportFacts_caseId_fkey" FOREIGN KEY ("caseId") REFERENCES "Case"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "MaskSet" ADD CONSTRAINT "MaskSet_scanId_fkey" FOREIGN KEY ("scanId") REFERENCES "Scan"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "CaseReview" ADD CONSTRAINT "CaseReview_caseId_fkey" FOREIGN KEY ("caseId") REFERENCES "Case"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ReleaseEntry" ADD CONSTRAINT "ReleaseEntry_caseId_fkey" FOREIGN KEY ("caseId") REFERENCES "Case"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SampledCase" ADD CONSTRAINT "SampledCase_caseId_fkey" FOREIGN KEY ("caseId") REFERENCES "Case"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "GoldCase" ADD CONSTRAINT "GoldCase_caseId_fkey" FOREIGN KEY ("caseId") REFERENCES "Case"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TextUnit" ADD CONSTRAINT "TextUnit_caseId_fkey" FOREIGN KEY ("caseId") REFERENCES "Case"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ModelReply" ADD CONSTRAINT "ModelReply_caseId_fkey" FOREIGN KEY ("caseId") REFERENCES "Case"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ItemOrigin" ADD CONSTRAINT "ItemOrigin_caseId_fkey" FOREIGN KEY ("caseId") REFERENCES "Case"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "CrossCheck" ADD CONSTRAINT "CrossCheck_caseId_fkey" FOREIGN KEY ("caseId") REFERENCES "Case"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "DiscardedBlob" ADD CONSTRAINT "DiscardedBlob_patientId_fkey" FOREIGN KEY ("patientId") REFERENCES "PatientWithdrawal"("patientId") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ReplacedRegistration" ADD CONSTRAINT "ReplacedRegistration_caseId_fkey" FOREIGN KEY ("caseId") REFERENCES "Case"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
