-- CreateEnum
CREATE TYPE "Validity" AS ENUM ('current', 'stale', 'retired');

-- AlterEnum
ALTER TYPE "ItemKind" ADD VALUE 'tumorvqa';

-- AlterTable
ALTER TABLE "Item" ADD COLUMN     "detail" JSONB,
ADD COLUMN     "validity" "Validity" NOT NULL DEFAULT 'current';
