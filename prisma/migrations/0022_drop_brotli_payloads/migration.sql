DO $$ BEGIN
  IF EXISTS (SELECT FROM chunks_to_convert) THEN
    RAISE 'Payloads have yet to be converted, which SQL cannot do. Run `hookscope start`.';
  END IF;
END $$;
DROP TABLE chunks_to_convert;

ALTER TABLE chunks DROP brotli_payloads;
-- Writes the table anew, which gives the dropped column's space back. VACUUM FULL cannot run in a transaction.
CLUSTER chunks USING chunks_pkey;
