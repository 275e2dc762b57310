-- CreateTable
CREATE TABLE "Metric" (
    "studyId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "scores" JSONB NOT NULL,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Metric_pkey" PRIMARY KEY ("studyId","name")
);
