ALTER TABLE requests ADD COLUMN caveat text, ADD COLUMN caveat_nanos bigint;
CREATE INDEX requests_caveat_idx ON requests (at) WHERE caveat IS NOT NULL;
CREATE INDEX requests_session_caveat_idx ON requests (session_id) WHERE caveat IS NOT NULL;

ALTER TABLE claims ADD COLUMN is_message boolean NOT NULL DEFAULT false;
