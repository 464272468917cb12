ALTER TABLE sessions
  ADD COLUMN waiting_since timestamptz(3),
  ADD COLUMN waiting_tool text,
  ADD COLUMN waiting_span_id text,
  ADD COLUMN bypassed_at timestamptz(3);

-- What happened before there were alerts for workarounds and bypassed permissions raises none.
INSERT INTO settings (key, value, updated_at)
SELECT 'permission-alerts', jsonb_build_object('sinceMs', floor(extract(epoch FROM now()) * 1000)), now()
WHERE EXISTS (SELECT FROM records)
ON CONFLICT (key) DO NOTHING;
