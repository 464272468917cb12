CREATE TABLE team_memberships (
  person_id text NOT NULL,
  position integer NOT NULL,
  team text,
  source text NOT NULL,
  from_at timestamptz(3),
  to_at timestamptz(3),
  PRIMARY KEY (person_id, position)
);

ALTER TABLE sessions ADD COLUMN teams text[], ADD COLUMN team_changes timestamptz(3)[];
ALTER TABLE requests ADD COLUMN credential text;
ALTER TABLE usage_buckets ADD COLUMN credential text;
