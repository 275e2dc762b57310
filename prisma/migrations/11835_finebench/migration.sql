-- CreateTable
CREATE TABLE "ReportFacts" (
    "caseId" TEXT NOT NULL,
    "timepoint" "Timepoint" NOT NULL,
    "studyId" TEXT NOT NULL,
    "caseNumber" INTEGER NOT NULL,
    "format" INTEGER NOT NULL DEFAULT 1,
    "observations" JSONB NOT NULL,
    "provenance" JSONB NOT NULL,
    "keys" TEXT[],
    "builtWith" INTEGER,

    CONSTRAINT "ReportFacts_pkey" PRIMARY KEY ("caseId","timepoint")
);

-- CreateTable
CREATE TABLE "FineSchemaVersion" (
    "studyId" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "content" JSONB NOT NULL,
    "note" TEXT NOT NULL,
    "authorId" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "FineSchemaVersion_pkey" PRIMARY KEY ("studyId","version")
);

-- CreateIndex
CREATE INDEX "ReportFacts_studyId_caseNumber_idx" ON "ReportFacts"("studyId", "caseNumber");
