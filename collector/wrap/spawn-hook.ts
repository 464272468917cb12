import { type SpawnOptionsWithoutStdio, spawn } from "node:child_process";
import { findShell } from "../shell/find-shell";

/** The shell finds the program, and reports a missing one, exactly as it does for Claude Code. */
export const spawnHook = (argv: string[], options?: SpawnOptionsWithoutStdio) =>
  spawn(findShell(), ["-c", 'exec "$@"', "sh", ...argv], options);
