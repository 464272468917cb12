ALTER TABLE tool_calls
  ADD COLUMN edit text COLLATE "C",
  ADD COLUMN lines_added integer,
  ADD COLUMN lines_removed integer,
  ADD COLUMN patch_record_id text;

CREATE TABLE git_operations (
  session_id text COLLATE "C" NOT NULL,
  segment integer NOT NULL,
  position integer NOT NULL,
  at timestamptz(3) NOT NULL,
  number integer,
  person_id text NOT NULL,
  project text,
  branch text,
  span_id text,
  kind text NOT NULL,
  action text NOT NULL,
  sha text,
  url text,
  head_branch text,
  subject text,
  PRIMARY KEY (session_id, segment, position)
);
