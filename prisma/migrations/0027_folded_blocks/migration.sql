ALTER TABLE blocks ADD COLUMN folded text;

-- Only the app can fold text. This stands in until the session is derived again.
UPDATE blocks SET folded = lower(coalesce(tool || E'\n', '') || coalesce(summary || E'\n', '')
  || coalesce(reason || E'\n', '') || coalesce(rule || E'\n', '') || coalesce(hook, ''));
