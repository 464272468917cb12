CREATE INDEX streams_shared_idx ON streams (shared);
CREATE INDEX pending_first_at_idx ON pending (first_at);
CREATE INDEX hook_runs_failed_open_at_idx ON hook_runs (failed_open, at);

DROP INDEX usage_buckets_at_idx;
CREATE INDEX usage_buckets_spend_idx ON usage_buckets (at, requests, input, output, cache_read, cache_write_5m,
  cache_write_1h, unpriced_tokens, cost_nanos, cache_write_nanos, avoidable_nanos);
