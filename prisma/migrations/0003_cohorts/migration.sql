-- AlterEnum
ALTER TYPE "ImportState" ADD VALUE 'preview';

-- AlterTable
ALTER TABLE "Patient" ADD COLUMN     "split" TEXT;

-- AlterTable
ALTER TABLE "Scan" ADD COLUMN     "examId" TEXT,
ADD COLUMN     "pixelsHash" TEXT,
ADD COLUMN     "version" INTEGER NOT NULL DEFAULT 1;

-- AlterTable
ALTER TABLE "Case" ADD COLUMN     "baselineExamId" TEXT,
ADD COLUMN     "followupExamId" TEXT;

-- AlterTable
ALTER TABLE "Assignment" ADD COLUMN     "scanChangedAt" TIMESTAMPTZ(3);

-- AlterTable
ALTER TABLE "Import" ADD COLUMN     "confirmed" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "resumeKey" TEXT,
ADD COLUMN     "survey" JSONB;

-- CreateTable
CREATE TABLE "Exam" (
    "id" TEXT NOT NULL,
    "patientId" TEXT NOT NULL,
    "sourceKey" TEXT NOT NULL,
    "names" TEXT[],
    "date" TEXT,
    "position" INTEGER NOT NULL,
    "excluded" TEXT,
    "labels" JSONB,

    CONSTRAINT "Exam_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ScanKey" (
    "scanId" TEXT NOT NULL,
    "path" TEXT NOT NULL,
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

-- CreateIndex
CREATE UNIQUE INDEX "Exam_patientId_sourceKey_key" ON "Exam"("patientId", "sourceKey");

-- CreateIndex
CREATE UNIQUE INDEX "ClinicalNote_patientId_importKey_key" ON "ClinicalNote"("patientId", "importKey");

-- CreateIndex
CREATE INDEX "ImportPatient_importId_position_idx" ON "ImportPatient"("importId", "position");

-- CreateIndex
CREATE INDEX "Scan_pixelsHash_idx" ON "Scan"("pixelsHash");

-- CreateIndex
CREATE INDEX "Scan_examId_idx" ON "Scan"("examId");

-- AddForeignKey
ALTER TABLE "Exam" ADD CONSTRAINT "Exam_patientId_fkey" FOREIGN KEY ("patientId") REFERENCES "Patient"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ScanKey" ADD CONSTRAINT "ScanKey_scanId_fkey" FOREIGN KEY ("scanId") REFERENCES "Scan"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ClinicalNote" ADD CONSTRAINT "ClinicalNote_patientId_fkey" FOREIGN KEY ("patientId") REFERENCES "Patient"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Scan" ADD CONSTRAINT "Scan_examId_fkey" FOREIGN KEY ("examId") REFERENCES "Exam"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Case" ADD CONSTRAINT "Case_baselineExamId_fkey" FOREIGN KEY ("baselineExamId") REFERENCES "Exam"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Case" ADD CONSTRAINT "Case_followupExamId_fkey" FOREIGN KEY ("followupExamId") REFERENCES "Exam"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ImportPatient" ADD CONSTRAINT "ImportPatient_importId_fkey" FOREIGN KEY ("importId") REFERENCES "Import"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
