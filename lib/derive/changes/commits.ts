import { firstOf } from "@/lib/common/lists";
import type { Commit } from "@/lib/model/changes";
import type { SpanStatus } from "@/lib/model/span";
import { commandAimOf } from "@/lib/rules/reach/commands";
import { commandsIn, traceAlone } from "@/lib/rules/reach/effects";
import { finalInputOf, type ToolCall } from "../timeline/calls";
import type { Verdicts } from "../verdicts";

interface Commits {
  commits: Commit[];
  text: { subjects: (string | undefined)[] };
}

/** Spares nearly every command the parser. */
const MAY_COMMIT = /\b(?:commit|cherry-pick|revert|merge|pull)\b/;
/** Git's `[main (root-commit) 1a2b3c4] Subject`. */
const PRINTED = /^\[(detached HEAD|[^\s\]]+)(?: \([^)\n]{1,40}\))? ([0-9a-f]{7,64})\] ?(.*)$/gm;

/** The commits that the command asks for, in order. */
function askedBy(call: ToolCall): Commit["kind"][] {
  const target = finalInputOf(call)?.target;
  if (!target?.command || !MAY_COMMIT.test(target.command)) return [];
  return commandsIn(traceAlone({ tool: call.tool, target, cwd: call.cwd })).flatMap((argv): Commit["kind"][] => {
    const { program, operands, flags } = commandAimOf(argv);
    const stopsShort =
      flags.includes("only looks") || argv.some((word) => /^--(no-commit|abort|quit|skip)$/.test(word));
    if (program !== "git" || stopsShort) return [];
    if (operands[0] === "commit") return [flags.includes("amend") ? "amended" : "committed"];
    if (operands[0] === "merge" || operands[0] === "pull") return ["merged"];
    if (argv.includes("-n")) return [];
    return operands[0] === "cherry-pick" ? ["cherry-picked"] : operands[0] === "revert" ? ["committed"] : [];
  });
}

/** A commit that was refused leaves a command successful if its output is piped or its failure is ignored. */
const REFUSED = /nothing (?:added )?to commit|no changes added to commit|^(?:fatal|error):/m;

/** A merge prints this in place of a hash, unless it is a fast-forward, which makes no commit. */
const MERGED = /^Merge made by the /gm;

function readCommits(call: ToolCall, status: SpanStatus, reported: Commit | undefined): Commits | undefined {
  const kinds = askedBy(call);
  if (kinds.length === 0 && !reported) return undefined;
  const asked = kinds.filter((kind) => kind !== "merged");
  const output = firstOf(call.results, ({ text }) => text?.output?.start) ?? "";
  const printed = asked.length > 0 || reported ? [...output.matchAll(PRINTED)] : [];
  const commits = printed.map(
    ([, branch, sha], index): Commit => ({
      sha,
      kind: asked[index] ?? asked.at(-1) ?? reported?.kind ?? "committed",
      branch: branch === "detached HEAD" ? undefined : branch,
    }),
  );
  if (reported && !commits.some(({ sha }) => sha === reported.sha)) commits.push(reported);
  if (commits.length === 0 && status === "ok" && !REFUSED.test(output))
    commits.push(...asked.map((kind) => ({ kind })));
  if (kinds.includes("merged"))
    commits.push(...Array.from(output.matchAll(MERGED), (): Commit => ({ kind: "merged" })));
  return commits.length > 0 ? { commits, text: { subjects: printed.map(([, , , subject]) => subject) } } : undefined;
}

/**
 * Claude Code reports one commit of a command at most, and none if the command then fails or is in a subagent's
 * transcript. Git's own output shows those. A quiet commit has no hash.
 */
export function commitsOf(call: ToolCall, status: SpanStatus, verdicts: Verdicts): (Commit & { subject?: string })[] {
  const reported = firstOf(call.results, ({ git }) => git?.commit);
  const found: Partial<Commits> | undefined = verdicts.of(`commits ${call.id}`, call.at, () =>
    readCommits(call, status, reported),
  );
  return found?.commits?.map((commit, index) => ({ ...commit, subject: found.text?.subjects[index] })) ?? [];
}
