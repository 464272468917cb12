-- Finds a rare event or tool. Without the time its keys repeat, so Postgres stores about 7 bytes for each hook event.
CREATE INDEX records_hook_name_tool_idx ON records (name, tool) WHERE source = 'hook';
