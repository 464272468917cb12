/** A write on a standby, or where `default_transaction_read_only` is on. */
export const READ_ONLY_CODE = "25006";
