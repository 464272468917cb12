import { foldersOf } from "../paths";
import { type CheckedCall, SHELL_TOOLS } from "../rule";
import type { Trace } from "./shell/state";
import { traceOf } from "./trace";

export const COMMAND_TOOLS = [...SHELL_TOOLS, "PowerShell"];

/** What a call does by itself, without regard to the scripts that earlier ones wrote. */
export const traceAlone = ({
  tool,
  target,
  cwd,
}: Pick<CheckedCall, "tool" | "target"> & { cwd?: string | null }): Trace =>
  traceOf({ id: "", tool, target, ...foldersOf({ cwd }) }, new Map());

/** The words of each command that it runs, wrappers such as `timeout` aside. */
export const commandsIn = ({ actions }: Trace): string[][] =>
  actions.flatMap((action) => (action.verb === "run" ? [action.argv] : []));
