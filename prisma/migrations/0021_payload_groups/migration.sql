CREATE TABLE payload_groups (
  session_id text COLLATE "C" NOT NULL,
  id bigint NOT NULL,
  chunk_id text COLLATE "C" NOT NULL,
  lines bytea NOT NULL,
  PRIMARY KEY (session_id, id)
);
-- Statistics would keep samples of content that has been deleted.
ALTER TABLE payload_groups ALTER lines SET STATISTICS 0;
DO $$ BEGIN
  ALTER TABLE payload_groups ALTER lines SET COMPRESSION lz4;
EXCEPTION WHEN feature_not_supported THEN
  -- A server that was built without lz4 uses pglz.
END $$;

-- lib/server/store/convert-brotli-payloads.ts fills it again from the chunks, before the next migration.
TRUNCATE records;
ALTER TABLE records
  ADD at timestamptz(3) NOT NULL,
  ADD source text NOT NULL,
  ADD name text,
  ADD tool text,
  ADD group_id bigint,
  ADD line_start integer,
  ADD line_bytes integer;
CREATE INDEX records_at_idx ON records (at);

-- An older process that is still running then fails, and changes no chunk.
ALTER TABLE chunks RENAME payloads TO brotli_payloads;

-- `work` is a running total of the bytes to convert, with an allowance for each record's row.
CREATE TABLE chunks_to_convert (
  work bigint PRIMARY KEY,
  session_id text COLLATE "C" NOT NULL,
  last_at timestamptz(3) NOT NULL,
  id text COLLATE "C" NOT NULL
);
INSERT INTO chunks_to_convert
SELECT sum(1 + raw_bytes + 500 * record_count) OVER (ORDER BY session_id, last_at, id), session_id, last_at, id
FROM chunks;
