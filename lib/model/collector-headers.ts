/** A collector's stable id, sent with every request. */
export const COLLECTOR_HEADER = "x-hookscope-collector";
/** The self-reported name that goes with a service token, percent-encoded. */
export const USER_HEADER = "x-hookscope-user";
