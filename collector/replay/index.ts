import { MASK } from "@/lib/common/mask";
import { counted, digits, escapeControls } from "@/lib/common/wording";
import { type Line, toText } from "../ask/text";
import { shellWord } from "../install/shell-path";
import type { Inputs } from "./input";
import { recordedInputs, type Selection } from "./recorded-inputs";
import { report } from "./report";
import { type Pace, runAll } from "./run-all";
import { alterationsOf, compare, toJson } from "./summary";
import { checkSavePath, readTestSet, writeTestSet } from "./test-set";

interface ReplayOptions extends Selection, Pace {
  save?: string;
  check?: string;
  yes?: boolean;
  json?: boolean;
}

const notify = (...lines: Line[]) => console.error(toText(lines));

function plan(argv: string[], found: Inputs, options: ReplayOptions): Line[] {
  const { inputs, source, notices } = found;
  const { masked, cut, expired, withoutContent } = alterationsOf(found);
  const command = argv.map((word) => (/^[\w./=:-]+$/.test(word) ? word : shellWord(word))).join(" ");
  const events = [...new Set(inputs.map(({ event }) => event))].join(" and ");
  const { event, matcher, session, project, if: condition } = options;
  return [
    inputs.length > 0
      ? `Running ${command} on ${counted(inputs.length, `${events} input`)}, ${options.jobs} at a time, for up to ${options.timeout} s each.`
      : `Found no ${event} input to run on.`,
    `From: ${source}`,
    options.check &&
      (event || matcher || condition || session || project) &&
      "With --check, the whole set runs: filters do not apply.",
    `Masked: ${digits(masked)}${masked > 0 ? `, where the hook sees ${MASK} in place of a secret` : ""}. Expired: ${digits(expired)}${expired > 0 ? ", left out" : ""}.`,
    cut > 0 && `Cut short when recorded: ${digits(cut)}.`,
    withoutContent > 0 && `Recorded without content: ${digits(withoutContent)}, left out.`,
    ...notices,
    inputs.length > 0 && "The hook really runs on this machine, with all its side effects.",
  ];
}

async function mayRun({ yes, check }: ReplayOptions): Promise<boolean> {
  if (yes || check || !process.stdin.isTTY || !process.stderr.isTTY) return true;
  const { confirm } = await import("@clack/prompts");
  return (await confirm({ message: "Run it?", output: process.stderr })) === true;
}

/** Gives the exit code. */
export async function replay(argv: string[], options: ReplayOptions): Promise<number> {
  const { check, save } = options;
  if (save !== undefined) checkSavePath(save);
  const found = check === undefined ? await recordedInputs(options) : readTestSet(check);
  notify(...plan(argv, found, options), "");
  const hasInputs = found.inputs.length > 0;
  if (!hasInputs && save !== undefined) throw new Error(`There is nothing to save, so ${save} was not written.`);
  if (hasInputs && !(await mayRun(options))) throw new Error("Cancelled. Nothing was run.");

  const runs = (await runAll(argv, found.inputs, options)).map(compare);
  console.log(options.json ? escapeControls(JSON.stringify(toJson(runs, found), null, 2)) : toText(report(runs)));
  if (save !== undefined) {
    writeTestSet(save, runs);
    notify(
      "",
      `Saved ${counted(runs.length, "case")} to ${save}. It holds source code, commands and prompts as they were recorded: read it before you commit or share it.`,
    );
  }
  return check !== undefined && runs.some(({ hasChanged }) => hasChanged) ? 1 : 0;
}
