-- CreateTable
CREATE TABLE "TumorSettings" (
    "studyId" TEXT NOT NULL,
    "formatVersion" INTEGER NOT NULL,
    "thresholds" JSONB NOT NULL,
    "selection" JSONB NOT NULL,

    CONSTRAINT "TumorSettings_pkey" PRIMARY KEY ("studyId")
);
