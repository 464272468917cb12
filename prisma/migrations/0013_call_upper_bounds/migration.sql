ALTER TABLE tool_buckets ADD COLUMN upper_bounds_ms integer[] NOT NULL DEFAULT '{}';
