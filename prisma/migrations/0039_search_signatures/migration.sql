-- Search reads the payloads, so a segment keeps only a signature of its text. A background job fills that in.
TRUNCATE search_segments;
ALTER TABLE search_segments
  DROP ids,
  DROP text,
  ADD start_at timestamptz(3) NOT NULL,
  ALTER signature DROP NOT NULL;
-- Uncompressed, so that Postgres can fetch one byte of it.
ALTER TABLE search_segments ALTER signature SET STORAGE EXTERNAL;
-- Statistics would keep samples of content that has been deleted.
ALTER TABLE search_segments ALTER signature SET STATISTICS 0;
CREATE INDEX search_segments_unsigned_idx ON search_segments (at) WHERE signature IS NULL;
-- A span can start before its segment's first record. The exact time comes when the session is next derived.
INSERT INTO search_segments (session_id, segment, at, is_last, start_at)
SELECT session_id, segment, end_at, segment = max(segment) OVER (PARTITION BY session_id), start_at - interval '1 day'
FROM segments;
