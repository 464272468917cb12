const MIB = 1024 * 1024;

/** A request body, before and after decompression. */
export const MAX_BODY_BYTES = 32 * MIB;
export const MAX_BATCH_LINES = 20_000;
/** The collector cuts and marks the longest strings of a larger record. */
export const MAX_RECORD_BYTES = 8 * MIB;
export const MAX_NESTING = 200;
export const MAX_ID_LENGTH = 200;

export const MIN_PASSWORD_CHARS = 12;
export const MAX_PASSWORD_CHARS = 128;

export const MAX_QUERY_CHARS = 1000;

export const MAX_PAGE_ITEMS = 1000;

export const MAX_RETENTION_DAYS = 36_500;
