DROP TABLE spend_totals, stale_totals;

-- The cost summary counts these few, and would otherwise read every session.
CREATE INDEX sessions_without_usage_idx ON sessions (last_at) WHERE input IS NULL;
