-- CreateEnum
CREATE TYPE "BlobKind" AS ENUM ('scan', 'registration', 'masks');

-- CreateTable
CREATE TABLE "PatientWithdrawal" (
    "patientId" TEXT NOT NULL,
    "studyId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "pseudonym" TEXT NOT NULL,
    "caseNumbers" INTEGER[],
    "reason" TEXT NOT NULL,
    "actorId" TEXT,
    "withdrawnAt" TIMESTAMPTZ(3) NOT NULL,
    "fingerprints" TEXT[],
    "importAllowedAt" TIMESTAMPTZ(3),
    "counts" JSONB NOT NULL,
    "erasedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "finishedAt" TIMESTAMPTZ(3),

    CONSTRAINT "PatientWithdrawal_pkey" PRIMARY KEY ("patientId")
);

-- CreateTable
CREATE TABLE "DiscardedBlob" (
    "patientId" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "kind" "BlobKind" NOT NULL,
    "pixelsHash" TEXT,
    "madeFrom" TEXT[],

    CONSTRAINT "DiscardedBlob_pkey" PRIMARY KEY ("patientId","hash")
);

-- CreateTable
CREATE TABLE "ErasedRead" (
    "assignmentId" TEXT NOT NULL,
    "studyId" TEXT NOT NULL,
    "readerId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,

    CONSTRAINT "ErasedRead_pkey" PRIMARY KEY ("assignmentId")
);

-- CreateTable
CREATE TABLE "ReplacedRegistration" (
    "caseId" TEXT NOT NULL,
    "hash" TEXT NOT NULL,

    CONSTRAINT "ReplacedRegistration_pkey" PRIMARY KEY ("caseId","hash")
);

-- CreateIndex
CREATE INDEX "PatientWithdrawal_studyId_number_idx" ON "PatientWithdrawal"("studyId", "number");

-- CreateIndex
CREATE INDEX "ErasedRead_readerId_studyId_idx" ON "ErasedRead"("readerId", "studyId");

-- AddForeignKey
ALTER TABLE "ReportFacts" ADD CONSTRAINT "ReportFacts_caseId_fkey" FOREIGN KEY ("caseId") REFERENCES "Case"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "MaskSet" ADD CONSTRAINT "MaskSet_scanId_fkey" FOREIGN KEY ("scanId") REFERENCES "Scan"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "CaseReview" ADD CONSTRAINT "CaseReview_caseId_fkey" FOREIGN KEY ("caseId") REFERENCES "Case"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ReleaseEntry" ADD CONSTRAINT "ReleaseEntry_caseId_fkey" FOREIGN KEY ("caseId") REFERENCES "Case"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SampledCase" ADD CONSTRAINT "SampledCase_caseId_fkey" FOREIGN KEY ("caseId") REFERENCES "Case"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "GoldCase" ADD CONSTRAINT "GoldCase_caseId_fkey" FOREIGN KEY ("caseId") REFERENCES "Case"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TextUnit" ADD CONSTRAINT "TextUnit_caseId_fkey" FOREIGN KEY ("caseId") REFERENCES "Case"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ModelReply" ADD CONSTRAINT "ModelReply_caseId_fkey" FOREIGN KEY ("caseId") REFERENCES "Case"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ItemOrigin" ADD CONSTRAINT "ItemOrigin_caseId_fkey" FOREIGN KEY ("caseId") REFERENCES "Case"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "CrossCheck" ADD CONSTRAINT "CrossCheck_caseId_fkey" FOREIGN KEY ("caseId") REFERENCES "Case"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "DiscardedBlob" ADD CONSTRAINT "DiscardedBlob_patientId_fkey" FOREIGN KEY ("patientId") REFERENCES "PatientWithdrawal"("patientId") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ReplacedRegistration" ADD CONSTRAINT "ReplacedRegistration_caseId_fkey" FOREIGN KEY ("caseId") REFERENCES "Case"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
-- The one exception to "never changed or deleted": the rows of a patient who has been withdrawn may be deleted.
CREATE FUNCTION is_withdrawn(case_id text) RETURNS boolean LANGUAGE sql STABLE AS $$
  SELECT EXISTS (SELECT FROM "Case" JOIN "PatientWithdrawal" USING ("patientId") WHERE id = case_id);
$$;

CREATE FUNCTION refuse_unless_withdrawn() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  case_id text;
BEGIN
  IF TG_TABLE_NAME = 'Response' THEN
    SELECT "caseId" INTO case_id FROM "Assignment" WHERE id = OLD."assignmentId";
  ELSE
    SELECT "caseId" INTO case_id FROM "Item" WHERE id = OLD."itemId";
  END IF;
  IF NOT is_withdrawn(case_id) THEN
    RAISE EXCEPTION '% rows are never changed or deleted', TG_TABLE_NAME;
  END IF;
  RETURN OLD;
END;
$$;

DROP TRIGGER append_only ON "Response";
CREATE TRIGGER append_only BEFORE UPDATE OR TRUNCATE ON "Response"
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
CREATE TRIGGER kept BEFORE DELETE ON "Response"
  FOR EACH ROW EXECUTE FUNCTION refuse_unless_withdrawn();

DROP TRIGGER append_only ON "Decision";
CREATE TRIGGER append_only BEFORE UPDATE OR TRUNCATE ON "Decision"
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
CREATE TRIGGER kept BEFORE DELETE ON "Decision"
  FOR EACH ROW EXECUTE FUNCTION refuse_unless_withdrawn();

CREATE TRIGGER kept BEFORE DELETE OR TRUNCATE ON "PatientWithdrawal"
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

CREATE OR REPLACE FUNCTION refuse_frozen_entry() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF TG_OP = 'DELETE' THEN
    IF is_withdrawn(OLD."caseId") THEN
      RETURN OLD;
    END IF;
  END IF;
  IF EXISTS (SELECT FROM "Release" WHERE id IN (OLD."releaseId", NEW."releaseId") AND "frozenAt" IS NOT NULL) THEN
    RAISE EXCEPTION 'A frozen release is never changed';
  END IF;
  RETURN COALESCE(NEW, OLD);
END;
$$;

-- Only its counts and amendments may change, and only while it still holds a withdrawn patient: that is, within
-- the transaction that erases them.
CREATE FUNCTION refuse_unless_amended() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF TG_OP = 'UPDATE'
    AND to_jsonb(NEW) #- '{manifest,counts}' #- '{manifest,amendments}'
      = to_jsonb(OLD) #- '{manifest,counts}' #- '{manifest,amendments}'
    AND EXISTS (
      SELECT FROM "PatientWithdrawal" w JOIN "Case" c USING ("patientId")
      JOIN "ReleaseEntry" e ON e."caseId" = c.id WHERE e."releaseId" = OLD.id)
  THEN
    RETURN NEW;
  END IF;
  RAISE EXCEPTION '% rows are never changed or deleted', TG_TABLE_NAME;
END;
$$;

DROP TRIGGER frozen ON "Release";
CREATE TRIGGER frozen BEFORE UPDATE OR DELETE ON "Release"
  FOR EACH ROW WHEN (OLD."frozenAt" IS NOT NULL) EXECUTE FUNCTION refuse_unless_amended();

CREATE FUNCTION note_replaced_registration() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO "ReplacedRegistration" ("caseId", hash) VALUES (OLD.id, OLD."registrationHash") ON CONFLICT DO NOTHING;
  RETURN NULL;
END;
$$;

CREATE TRIGGER replaced AFTER UPDATE OF "registrationHash" ON "Case" FOR EACH ROW
  WHEN (OLD."registrationHash" IS NOT NULL AND OLD."registrationHash" IS DISTINCT FROM NEW."registrationHash")
  EXECUTE FUNCTION note_replaced_registration();
