/** What stands in a record in place of a secret. */
export const MASK = "[REDACTED]";

/** Opens what the collector leaves where a value was too large to send. */
export const CUT_MARK = "[cut by Hookscope: ";
