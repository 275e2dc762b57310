-- CreateEnum
CREATE TYPE "RunState" AS ENUM ('collecting', 'scoring', 'scored', 'failed');

-- DropIndex
DROP INDEX "Prediction_runId_idx";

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
ADD COLUMN     "position" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "readerId" TEXT NOT NULL DEFAULT '',
ADD COLUMN     "score" DOUBLE PRECISION,
ADD COLUMN     "tallies" JSONB,
ADD COLUMN     "unit" JSONB,
ADD COLUMN     "unitId" TEXT;

-- CreateTable
CREATE TABLE "Judgement" (
    "predictionId" TEXT NOT NULL,
    "part" TEXT NOT NULL,
    "judge" TEXT NOT NULL,
    "isPerson" BOOLEAN NOT NULL,
    "value" DOUBLE PRECISION,
    "note" TEXT NOT NULL,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Judgement_pkey" PRIMARY KEY ("predictionId","part","judge","isPerson")
);

-- CreateIndex
CREATE INDEX "Run_releaseId_benchmark_idx" ON "Run"("releaseId", "benchmark");

-- CreateIndex
CREATE INDEX "Prediction_runId_position_idx" ON "Prediction"("runId", "position");

-- CreateIndex
CREATE INDEX "Prediction_caseId_idx" ON "Prediction"("caseId");

-- CreateIndex
CREATE UNIQUE INDEX "Prediction_runId_unitId_readerId_key" ON "Prediction"("runId", "unitId", "readerId");

-- AddForeignKey
ALTER TABLE "Run" ADD CONSTRAINT "Run_releaseId_fkey" FOREIGN KEY ("releaseId") REFERENCES "Release"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Judgement" ADD CONSTRAINT "Judgement_predictionId_fkey" FOREIGN KEY ("predictionId") REFERENCES "Prediction"("id") ON DELETE CASCADE ON UPDATE CASCADE;
