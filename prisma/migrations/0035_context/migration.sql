CREATE TABLE context_buckets (
  session_id text COLLATE "C" NOT NULL,
  segment integer NOT NULL,
  position integer NOT NULL,
  at timestamptz(3) NOT NULL,
  prompt_tokens bigint NOT NULL,
  prompt_nanos bigint,
  excess_tokens bigint NOT NULL,
  excess_nanos bigint NOT NULL,
  reread_tokens bigint NOT NULL,
  reread_nanos bigint NOT NULL,
  rereads integer NOT NULL,
  person_id text NOT NULL,
  project text,
  branch text,
  credential text,
  model text NOT NULL,
  shares jsonb,
  kinds text[],
  names text[],
  labels text[],
  items integer[],
  tokens bigint[],
  nanos bigint[],
  PRIMARY KEY (session_id, segment, position)
);
CREATE INDEX context_buckets_at_idx ON context_buckets (at);

ALTER TABLE segments ADD COLUMN context bytea;
