CREATE INDEX streams_shared_idx ON streams (shared);
CREATE INDEX pending_first_at_idx ON pending (first_at);
CREATE INDEX hook_runs_failed_open_at_idx ON hook_runs (failed_open, at);
