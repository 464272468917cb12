ALTER TABLE hook_runs
  ADD named boolean NOT NULL DEFAULT FALSE,
  ADD counted boolean NOT NULL DEFAULT FALSE,
  ADD blocked boolean NOT NULL DEFAULT FALSE,
  ADD bad_answer boolean NOT NULL DEFAULT FALSE,
  ADD answer text;

ALTER TABLE snapshots
  ADD rejected boolean NOT NULL DEFAULT FALSE,
  ADD has_mods boolean NOT NULL DEFAULT FALSE;

ALTER TABLE expected_groups ADD project text;
