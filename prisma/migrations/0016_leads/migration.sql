ALTER TABLE blocks ADD COLUMN leads jsonb;
