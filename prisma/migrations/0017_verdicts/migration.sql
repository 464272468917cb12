CREATE TABLE verdicts (
  session_id text COLLATE "C" NOT NULL,
  key text COLLATE "C" NOT NULL,
  at timestamptz(3) NOT NULL,
  verdict jsonb NOT NULL,
  PRIMARY KEY (session_id, key)
);
CREATE INDEX verdicts_session_id_at_idx ON verdicts (session_id, at);

CREATE TABLE expected_blocks (
  session_id text COLLATE "C" NOT NULL,
  block_id text NOT NULL,
  mark_id text NOT NULL,
  PRIMARY KEY (session_id, block_id, mark_id)
);

ALTER TABLE snapshots ALTER digest DROP NOT NULL, ALTER settings DROP NOT NULL;
