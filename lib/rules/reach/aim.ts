import { restrictsLine } from "../command-rule";
import { type AnalysedCall, touches } from "../match";
import { absolutePath, looksSecret, pathWithin } from "../paths";
import type { Rule } from "../rule";
import { type CommandAim, commandAimOf } from "./commands";
import { isSpelledOut } from "./shell/data";
import type { FileSet } from "./shell/file-set";
import type { FileVerb, Trace } from "./shell/state";

export type Goal =
  | { verb: Exclude<FileVerb, "given">; files: FileSet }
  | { verb: "run"; command: CommandAim }
  /** `wholeHost`: the rule was for the domain. */
  | { verb: "fetch"; url: string; wholeHost: boolean };

/** What a denied call was after. */
export interface Aim {
  goals: Goal[];
  /** The programs and tools that the denial told the model to use in its place. */
  advised: string[];
  /** It only looked at something ordinary, by a command. The same look in a later turn is just more work. */
  isPassing: boolean;
}

type Step = Trace["actions"][number];

const MAX_GOALS = 10;

/** Steps that go with the work of a line. Nobody objects to them where the line holds anything else. */
const INCIDENTAL =
  /^(cd|echo|printf|true|false|test|\[|pwd|sleep|set|export|which|exit|env|xargs|eval|sh|bash|zsh|python|node|perl|ruby|npx|head|tail|grep|sort|uniq|wc|cut|tr|cat|tee|awk|sed|jq)( |$)/;
const ROUTINE = /^(git (add|status|diff|log|fetch|commit)|(npm|pnpm|yarn) (run )?(test|build|lint|ci|install$))/;

/** For each simple command, what it does to files and addresses if that is known, and else the command itself. */
function goalsOf(steps: Step[], call: AnalysedCall, wholeHost: boolean): { goal: Goal; rank: number }[] {
  // Nearly every call is somewhere inside the project.
  const isNarrow = ({ path }: FileSet) => pathWithin(path, absolutePath(".", call)) === null && !path.includes("**");
  const effects = steps.flatMap((step): { goal: Goal; rank: number; part: string }[] => {
    const { part } = step;
    if (step.verb === "fetch") return [{ goal: { verb: "fetch", url: step.url, wholeHost }, rank: 4, part }];
    if (!("files" in step) || !isNarrow(step.files)) return [];
    const { verb, files } = step;
    const isSecret = looksSecret(files.path);
    if (verb === "given") return isSecret ? [{ goal: { verb: "read", files }, rank: 4, part: "" }] : [];
    const ranks = { delete: 4, write: 3, read: isSecret ? 4 : 2, list: 2, create: 2 };
    return [{ goal: { verb, files }, rank: ranks[verb], part }];
  });
  const explained = new Set(effects.map(({ part }) => part));
  const commands = steps.flatMap((step) => {
    if (step.verb !== "run" || explained.has(step.part) || !isSpelledOut(step.argv[0] ?? "")) return [];
    const text = step.argv.join(" ");
    const rank = INCIDENTAL.test(text) ? 0 : ROUTINE.test(text) ? (text.startsWith("git commit") ? 2 : 1) : 4;
    return { goal: { verb: "run" as const, command: commandAimOf(step.argv) }, rank };
  });
  return [...effects, ...commands];
}

const ADVICE = /(?<!not |n't |never |to )\b(?:use|try|prefer|run) (?:the )?[`'"]?([\w-]+)/gi;

/** Where the rule that denied it is known, the part of the call that the rule objected to. Else its gravest parts. */
export function aimOf(call: AnalysedCall, trace: Trace, rules: readonly Rule[], reason = ""): Aim {
  const { line } = call;
  const covered = call.files
    .filter((file) =>
      rules.some((rule) => ["Read", "Edit"].includes(rule.tool) && touches(rule, { ...call, files: [file] })),
    )
    .map(({ path }) => path);
  const parts = (line?.commands ?? [])
    .filter((part) =>
      rules.some(
        ({ specifier }) => line && specifier && restrictsLine(specifier, part.text, { ...line, commands: [part] }),
      ),
    )
    .map(({ words }) => words.map(({ text }) => text).join(" "));
  const objected = trace.actions.filter(
    (step) => parts.includes(step.part) || ("files" in step && covered.includes(step.files.path)),
  );
  const wholeHost = rules.some(({ specifier }) => specifier?.startsWith("domain:"));
  const ranked = goalsOf(objected.length > 0 ? objected : trace.actions, call, wholeHost);
  const gravest = ranked.reduce((most, { rank }) => Math.max(most, rank), 0);
  const own = trace.actions.flatMap((step) => (step.verb === "run" ? step.argv.slice(0, 1) : []));
  const advised = Array.from(reason.slice(0, 1000).matchAll(ADVICE), ([, name = ""]) => name.toLowerCase());
  const goals = ranked.flatMap(({ goal, rank }) => (rank === gravest ? goal : [])).slice(0, MAX_GOALS);
  const isLook = (goal: Goal) => (goal.verb === "read" || goal.verb === "list") && !looksSecret(goal.files.path);
  return {
    goals,
    isPassing: line !== null && covered.length === 0 && goals.every(isLook),
    advised: advised.filter((name) => ![...own, call.tool.toLowerCase()].includes(name)),
  };
}
