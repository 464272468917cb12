// With OTEL_METRICS_INCLUDE_SESSION_ID=false, telemetry names only its prompt. Until another source says which session
// that prompt is in, the prompt is a session of its own.

const PREFIX = "telemetry-prompt-";

export const promptSessionId = (promptId: string): string => PREFIX + promptId;

/** Undefined for a session that Claude Code named. */
export const promptIdOfSession = (sessionId: string): string | undefined =>
  sessionId.startsWith(PREFIX) ? sessionId.slice(PREFIX.length) : undefined;

export const NO_SESSION_ID_ADVICE = "Remove OTEL_METRICS_INCLUDE_SESSION_ID=false where Claude Code runs.";
