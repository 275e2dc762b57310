-- AlterTable
ALTER TABLE "ModelEndpoint" ADD COLUMN     "studyIds" TEXT[] DEFAULT ARRAY[]::TEXT[];
