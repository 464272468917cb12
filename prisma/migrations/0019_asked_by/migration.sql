ALTER TABLE approvals ADD asked_by text;
