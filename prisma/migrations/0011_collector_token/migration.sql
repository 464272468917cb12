ALTER TABLE collectors ADD COLUMN token_id text;
