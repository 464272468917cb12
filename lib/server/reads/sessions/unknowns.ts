import { NO_SESSION_ID_ADVICE, promptIdOfSession } from "@/lib/model/prompt-session";
import type { Source } from "@/lib/model/record";

/** Each holds when a session has none of its sources. */
const GAPS: { sources: Source[]; unknown: string }[] = [
  { sources: ["transcript", "otlp"], unknown: "Tokens, cost and most denials are unknown: hooks do not report them." },
  {
    sources: ["transcript"],
    unknown: "No transcript was recorded, so most replies and the output of other hooks are missing.",
  },
  {
    sources: ["hook"],
    unknown: "No hooks were recorded, so waits for permission and the estimates for switches and resumes are unknown.",
  },
  {
    sources: ["otlp"],
    unknown: "No telemetry was recorded, so side requests such as titles and compactions are not listed one by one.",
  },
];

const ONE_PROMPT = `This is one prompt of an unknown session, as its telemetry has no session id. ${NO_SESSION_ID_ADVICE}`;

export function unknownsOf(sessionId: string, recorded: Source[]): string[] {
  const gaps = GAPS.filter(({ sources }) => !sources.some((source) => recorded.includes(source)));
  return [...(promptIdOfSession(sessionId) ? [ONE_PROMPT] : []), ...gaps.map((gap) => gap.unknown)];
}
