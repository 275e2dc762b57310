-- AlterTable
ALTER TABLE "ScanKey" ADD COLUMN     "foundId" TEXT;
