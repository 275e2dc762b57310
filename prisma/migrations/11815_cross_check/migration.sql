-- CreateTable
CREATE TABLE "CrossCheck" (
    "caseId" TEXT NOT NULL,
    "studyId" TEXT NOT NULL,
    "caseNumber" INTEGER NOT NULL,
    "flagged" INTEGER NOT NULL,
    "content" JSONB NOT NULL,

    CONSTRAINT "CrossCheck_pkey" PRIMARY KEY ("caseId")
);

-- CreateIndex
CREATE INDEX "CrossCheck_studyId_flagged_idx" ON "CrossCheck"("studyId", "flagged");
