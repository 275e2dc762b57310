-- CreateTable
CREATE TABLE "ViewerPreferences" (
    "userId" TEXT NOT NULL,
    "formatVersion" INTEGER NOT NULL DEFAULT 1,
    "value" JSONB NOT NULL,

    CONSTRAINT "ViewerPreferences_pkey" PRIMARY KEY ("userId")
);
