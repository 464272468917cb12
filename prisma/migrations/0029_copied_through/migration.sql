ALTER TABLE sessions ADD COLUMN copied_through timestamptz(3);

INSERT INTO pending (session_id, id, first_at, queued_at)
SELECT session_id, 'copied_through', NULL::timestamptz, now() FROM sessions WHERE is_fork;
