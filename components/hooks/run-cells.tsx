import { Status } from "@/components/ui/status";
import { sessionHref } from "@/lib/display/links";
import type { HookRun } from "@/lib/model/api/hooks";

export const runKey = ({ sessionId, spanId, at, command }: HookRun): string =>
  `${sessionId} ${spanId} ${at} ${command}`;
export const runHref = (run: HookRun): string => sessionHref(run.sessionId, run.toolUseId ?? run.spanId);

/** Claude Code puts this before what a failed hook printed. */
export const hookOutput = (message: string | null): string | undefined =>
  message?.replace(/^Failed with non-blocking status code: /, "");

type Outcome = Pick<
  HookRun,
  "outcome" | "rewrote" | "injected" | "answer" | "blocked" | "exitCode" | "badAnswer" | "command"
>;

const ANSWERS = {
  approved: <Status status="ok" label="Asked, went ahead" />,
  refused: <Status status="blocked" label="Asked, refused" />,
  unknown: <Status status="unknown" label="Asked, no answer recorded" />,
};

/** Claude Code gives an HTTP hook's status as its exit code, and 0 where no answer came. */
function crashLabel({ exitCode, badAnswer, command }: Outcome): string {
  if (badAnswer) return "Broken answer";
  if (exitCode === null) return "Crashed";
  if (exitCode === 0) return "No answer";
  return exitCode > 255 || /^https?:/.test(command ?? "") ? `HTTP ${exitCode}` : `Exit ${exitCode}`;
}

export function RunOutcome({ run }: { run: Outcome }) {
  const { outcome, rewrote, answer } = run;
  if (answer) return ANSWERS[answer];
  const effect = run.blocked ? ", blocked" : "";
  switch (outcome) {
    case "crashed":
      return <Status status="failed" label={crashLabel(run) + effect} />;
    case "timed_out":
      return <Status status="failed" label={`Timed out${effect}`} />;
    case "cancelled":
      return <Status status="interrupted" label="Cancelled" />;
    case "blocked":
      return <Status status="blocked" />;
    case "feedback":
      return <Status status="ok" label="Gave feedback" />;
    default:
      return <Status status="ok" label={rewrote ? "Rewrote input" : run.injected ? "Added context" : "Ran"} />;
  }
}
