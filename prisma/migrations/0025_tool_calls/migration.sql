CREATE TABLE tool_calls (
  session_id text COLLATE "C" NOT NULL,
  segment integer NOT NULL,
  position integer NOT NULL,
  at timestamptz(3) NOT NULL,
  run_ms integer,
  upper_bound boolean NOT NULL,
  background boolean NOT NULL,
  status text COLLATE "C" NOT NULL,
  tool text COLLATE "C",
  mcp_server text COLLATE "C",
  skill text COLLATE "C",
  agent_type text COLLATE "C",
  blocked_by text,
  person_id text NOT NULL,
  project text,
  branch text,
  span_id text NOT NULL,
  cwd text,
  summary text,
  message text,
  target jsonb,
  PRIMARY KEY (session_id, segment, position)
);
CREATE INDEX tool_calls_at_idx ON tool_calls (at);

-- Only derive can make the rows. Queued here, the work counts as pending from the moment that the table exists.
INSERT INTO pending (session_id, id, first_at, queued_at)
SELECT DISTINCT session_id, 'tool_calls', NULL::timestamptz, now() FROM tool_buckets;

DROP TABLE tool_buckets;
