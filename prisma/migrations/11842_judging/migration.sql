-- AlterTable
ALTER TABLE "Prediction" ADD COLUMN     "isSampled" BOOLEAN NOT NULL DEFAULT false;

-- CreateIndex
CREATE INDEX "Prediction_runId_isSampled_idx" ON "Prediction"("runId", "isSampled");
