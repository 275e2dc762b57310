-- CreateEnum
CREATE TYPE "Seniority" AS ENUM ('student', 'resident', 'fellow', 'attending', 'other');

-- CreateEnum
CREATE TYPE "CurationStatus" AS ENUM ('open', 'accepted', 'edited', 'rejected', 'escalated', 'disputed');

-- CreateEnum
CREATE TYPE "VersionOrigin" AS ENUM ('import', 'curation');

-- AlterEnum
ALTER TYPE "Role" ADD VALUE 'adjudicator';

-- AlterTable
ALTER TABLE "User" ADD COLUMN     "deactivatedAt" TIMESTAMPTZ(3),
ADD COLUMN     "experienceYears" INTEGER,
ADD COLUMN     "seniority" "Seniority",
ADD COLUMN     "specialty" TEXT;

-- AlterTable
ALTER TABLE "Member" ADD COLUMN     "ownCases" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "Item" ADD COLUMN     "curation" "CurationStatus" NOT NULL DEFAULT 'open',
ADD COLUMN     "flags" TEXT[] DEFAULT ARRAY[]::TEXT[],
ADD COLUMN     "searchText" TEXT NOT NULL DEFAULT '',
ADD COLUMN     "source" TEXT,
ADD COLUMN     "support" TEXT;

-- AlterTable
ALTER TABLE "ItemVersion" ADD COLUMN     "origin" "VersionOrigin" NOT NULL DEFAULT 'import';

-- CreateTable
CREATE TABLE "PasswordReset" (
    "userId" TEXT NOT NULL,
    "tokenHash" TEXT NOT NULL,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "PasswordReset_pkey" PRIMARY KEY ("userId")
);

-- CreateTable
CREATE TABLE "FormerMember" (
    "studyId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "roles" "Role"[],
    "since" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "FormerMember_pkey" PRIMARY KEY ("studyId","userId")
);

-- CreateIndex
CREATE UNIQUE INDEX "PasswordReset_tokenHash_key" ON "PasswordReset"("tokenHash");

-- AddForeignKey
ALTER TABLE "PasswordReset" ADD CONSTRAINT "PasswordReset_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "FormerMember" ADD CONSTRAINT "FormerMember_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
