-- CreateEnum
CREATE TYPE "MaskKind" AS ENUM ('reference', 'predicted');

-- CreateEnum
CREATE TYPE "MaskOrigin" AS ENUM ('upload', 'correction', 'restoration', 'synthetic');

-- CreateTable
CREATE TABLE "MaskSet" (
    "id" TEXT NOT NULL,
    "scanId" TEXT NOT NULL,
    "kind" "MaskKind" NOT NULL,
    "version" INTEGER NOT NULL,
    "blobHash" TEXT NOT NULL,
    "measurements" JSONB NOT NULL,
    "drawn" INTEGER NOT NULL,
    "origin" "MaskOrigin" NOT NULL,
    "changedLabels" TEXT[],
    "warnings" TEXT[],
    "authorId" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "MaskSet_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "MaskImport" (
    "id" TEXT NOT NULL,
    "studyId" TEXT NOT NULL,
    "actorId" TEXT,
    "kind" "MaskKind" NOT NULL,
    "scanId" TEXT,
    "folder" TEXT,
    "report" JSONB NOT NULL,
    "endedAt" TIMESTAMPTZ(3),
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "MaskImport_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "MaskSet_blobHash_idx" ON "MaskSet"("blobHash");

-- CreateIndex
CREATE UNIQUE INDEX "MaskSet_scanId_kind_version_key" ON "MaskSet"("scanId", "kind", "version");

-- CreateIndex
CREATE UNIQUE INDEX "MaskImport_studyId_key" ON "MaskImport"("studyId");
