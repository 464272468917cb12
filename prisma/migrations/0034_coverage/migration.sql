ALTER TABLE sessions
  ADD COLUMN hooks_not_loaded jsonb,
  ADD COLUMN hooks_ever_not_loaded jsonb,
  ADD COLUMN failed_mcp_servers jsonb;
