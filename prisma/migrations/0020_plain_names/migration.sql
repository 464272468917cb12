ALTER TABLE streams RENAME TO session_owners;
ALTER INDEX streams_pkey RENAME TO session_owners_pkey;
ALTER INDEX streams_person_id_idx RENAME TO session_owners_person_id_idx;
ALTER INDEX streams_shared_idx RENAME TO session_owners_shared_idx;

ALTER TABLE claims RENAME TO transcript_ids;
ALTER INDEX claims_pkey RENAME TO transcript_ids_pkey;
ALTER INDEX claims_session_id_idx RENAME TO transcript_ids_session_id_idx;

ALTER TABLE segments RENAME COLUMN carry TO end_state;
ALTER TABLE sessions RENAME COLUMN basis TO projection_state;

-- A fork reads its parent's state before the parent is derived again. Without `inputsDigest`, a session is next
-- derived whole, so no `end_state` with the old keys is ever read.
UPDATE sessions SET projection_state = jsonb_build_object(
  'origin', projection_state -> 'basis',
  'totals', projection_state -> 'totals',
  'relatedIds', projection_state -> 'relatives',
  'forkDigest', projection_state -> 'lineageDigest'
);
