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
