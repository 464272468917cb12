import { groupBy } from "@/lib/common/lists";
import type { Evidence } from "@/lib/model/block";
import type { ToolCall } from "../timeline/calls";

const ERRORS = {
  violation: "<sandbox_violations> in the error",
  refused: "The system refused the command an operation",
  unreachable: "The command could not reach a file or host",
};

export const isUnsandboxed = ({ facts }: ToolCall): boolean =>
  facts.some((fact) => fact.kind === "call" && fact.unsandboxed);

const errorOf = ({ results }: ToolCall) => results.find((result) => result.systemError);
const succeeded = ({ results }: ToolCall) => results.some((result) => result.failed === false);

/** The sandbox lets a command start, so its denial is an ordinary failure but for these signs. */
function signsOf(call: ToolCall, next: ToolCall | undefined): { inferred: boolean; evidence: Evidence[] } | undefined {
  const failure = errorOf(call);
  const inSandbox = call.results.find((result) => result.sandboxed);
  if (!failure?.systemError || isUnsandboxed(call)) return undefined;
  if (call.results.some((result) => result.sandboxed === false)) return undefined;
  const retry = next && isUnsandboxed(next) ? next : undefined;
  const isViolation = call.results.some((result) => result.systemError === "violation");
  if (!isViolation && retry && errorOf(retry)?.systemError === failure.systemError) return undefined;
  const proof = retry && succeeded(retry) ? retry.facts[0] : undefined;
  if (!isViolation && !proof && !(inSandbox && failure.systemError === "refused")) return undefined;
  const signs = [
    [failure, ERRORS[isViolation ? "violation" : failure.systemError]],
    [inSandbox, "sandboxed: true"],
    [proof, "The next command succeeded with dangerouslyDisableSandbox"],
  ] as const;
  return {
    inferred: !isViolation,
    evidence: signs.flatMap(([fact, marker]) => (fact ? { source: fact.source, recordId: fact.recordId, marker } : [])),
  };
}

/** The commands that the sandbox stopped, each with the signs of it. */
export function sandboxDenialsOf(calls: ToolCall[]): { call: ToolCall; inferred: boolean; evidence: Evidence[] }[] {
  if (!calls.some(errorOf)) return [];
  const threads = groupBy(calls, (call) => (call.tool === "Bash" ? `${call.turn?.id} ${call.agentId}` : undefined));
  return [...threads.values()].flatMap((commands) =>
    commands.flatMap((call, index) => {
      const signs = signsOf(call, commands[index + 1]);
      return signs ? { call, ...signs } : [];
    }),
  );
}
