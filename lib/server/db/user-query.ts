/** What `hookscope sql` and the embedded database agree on. */

export const QUERY_CANCELED = "57014";

export const MAX_RESULT_BYTES = 100_000_000;
export const MAX_RESULT_ROWS = 1_000_000;
export const RESULT_TOO_LARGE =
  "The result has more than a million rows or 100 MB. Ask for fewer columns, or for a part with WHERE or LIMIT.";

/** A rollback undoes settings too. Only advisory locks would outlast it in a session that others go on to use. */
export const LEAVE_NOTHING = "ROLLBACK; SELECT pg_advisory_unlock_all()";
