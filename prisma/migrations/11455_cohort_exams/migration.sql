-- DropIndex
DROP INDEX "Scan_examId_idx";

-- DropIndex
DROP INDEX "Scan_patientId_manifestHash_key";

-- AlterTable
ALTER TABLE "Patient" ADD COLUMN     "number" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "PatientKey" ADD COLUMN     "otherIds" TEXT[] DEFAULT ARRAY[]::TEXT[];

-- AlterTable
ALTER TABLE "Exam" ADD COLUMN     "split" TEXT;

-- CreateIndex
CREATE INDEX "Patient_studyId_number_idx" ON "Patient"("studyId", "number");

-- CreateIndex
CREATE INDEX "Scan_patientId_idx" ON "Scan"("patientId");

-- CreateIndex
CREATE UNIQUE INDEX "Scan_examId_manifestHash_key" ON "Scan"("examId", "manifestHash");

-- CreateIndex
CREATE INDEX "Case_baselineExamId_idx" ON "Case"("baselineExamId");

-- CreateIndex
CREATE INDEX "Case_followupExamId_idx" ON "Case"("followupExamId");
