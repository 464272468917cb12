CREATE TABLE limit_readings (
  session_id text COLLATE "C" NOT NULL,
  record_id text COLLATE "C" NOT NULL,
  window_name text NOT NULL,
  person_id text NOT NULL,
  at timestamptz(3) NOT NULL,
  resets_at timestamptz(3) NOT NULL,
  used_percent double precision NOT NULL,
  PRIMARY KEY (session_id, record_id, window_name)
);
CREATE INDEX limit_readings_person_id_window_name_at_idx ON limit_readings (person_id, window_name, at);
CREATE INDEX limit_readings_at_idx ON limit_readings (at);

CREATE TABLE limit_hits (
  session_id text COLLATE "C" NOT NULL,
  segment integer NOT NULL,
  position integer NOT NULL,
  at timestamptz(3) NOT NULL,
  resets_at timestamptz(3),
  window_name text,
  person_id text NOT NULL,
  project text,
  branch text,
  PRIMARY KEY (session_id, segment, position)
);
CREATE INDEX limit_hits_person_id_at_idx ON limit_hits (person_id, at);

ALTER TABLE sessions ADD COLUMN credential text;
