export const MISTAKE_CODES = [
  "unknown_event",
  "invalid_matcher",
  "never_matches",
  "missing_script",
  "exit_1",
  "disabled",
  "rejected_settings",
  "invalid_hook",
  "not_run",
  "bad_answer",
] as const;

/** Something in a hook's set-up that keeps it from doing its job. */
export interface Mistake {
  code: (typeof MISTAKE_CODES)[number];
  message: string;
}
