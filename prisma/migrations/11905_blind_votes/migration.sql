-- AlterTable
ALTER TABLE "Judgement" DROP CONSTRAINT "Judgement_pkey",
ADD COLUMN     "isBlind" BOOLEAN NOT NULL DEFAULT false,
ADD CONSTRAINT "Judgement_pkey" PRIMARY KEY ("predictionId", "part", "judge", "isPerson", "isBlind");
