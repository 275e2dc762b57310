-- DropIndex
DROP INDEX "Assignment_readerId_idx";

-- AlterTable
ALTER TABLE "Assignment" ADD COLUMN     "closedAt" TIMESTAMPTZ(3),
ADD COLUMN     "drawn" INTEGER NOT NULL DEFAULT 0;

-- CreateIndex
CREATE INDEX "Assignment_readerId_drawn_position_idx" ON "Assignment"("readerId", "drawn", "position");

-- CreateIndex
CREATE INDEX "Assignment_readerId_position_idx" ON "Assignment"("readerId", "position");
