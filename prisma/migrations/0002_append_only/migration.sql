-- Readers' responses and the audit trail are only ever added to, whatever the app's code does.
CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION '% rows are never changed or deleted', TG_TABLE_NAME;
END;
$$;

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON "Response"
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON "AuditEntry"
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON "Decision"
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

-- A release can be gathered and discarded until it is frozen, and not touched after.
CREATE FUNCTION refuse_frozen_entry() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF EXISTS (SELECT FROM "Release" WHERE id IN (OLD."releaseId", NEW."releaseId") AND "frozenAt" IS NOT NULL) THEN
    RAISE EXCEPTION 'A frozen release is never changed';
  END IF;
  RETURN COALESCE(NEW, OLD);
END;
$$;

CREATE TRIGGER frozen BEFORE INSERT OR UPDATE OR DELETE ON "ReleaseEntry"
  FOR EACH ROW EXECUTE FUNCTION refuse_frozen_entry();

CREATE TRIGGER frozen BEFORE UPDATE OR DELETE ON "Release"
  FOR EACH ROW WHEN (OLD."frozenAt" IS NOT NULL) EXECUTE FUNCTION refuse_change();
