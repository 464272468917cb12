import { execFile } from "node:child_process";
import { promisify } from "node:util";

/** Bash starts the commands, because starting one from a large Node process costs more than a hook does. */
const LOOP = `
  pause=$1 count=$2; shift 2
  commands=("\${@:1:count}"); shift "$count"
  exec 3<> <(:)
  for input; do
    for command in "\${commands[@]}"; do
      start=$EPOCHREALTIME
      sh -c "$command" <"$input" >/dev/null || exit
      echo "$start $EPOCHREALTIME"
      read -rt "$pause" -u 3
    done
  done
  times`;

export interface ShellRun {
  /** They take turns, so that a slow moment of the machine hits all alike. */
  commands: string[];
  /** One file for each round, given on stdin. */
  inputs: string[];
  env?: NodeJS.ProcessEnv;
  /** After each command, since one that follows another at once finds the processor awake and is quicker. */
  pauseMs?: number;
}

/** The wall times of each command, and the CPU time of them all. */
export async function timeInShell({ commands, inputs, env = process.env, pauseMs = 0 }: ShellRun) {
  const args = ["-c", LOOP, "bash", String(pauseMs / 1000), String(commands.length), ...commands, ...inputs];
  const options = { env: { ...env, LC_ALL: "C" } };
  const lines = (await promisify(execFile)("bash", args, options)).stdout.trim().split("\n");
  const elapsedMs = lines.slice(0, -2).map((line) => {
    const [start = 0, end = 0] = line.split(" ").map(Number);
    return (end - start) * 1000;
  });
  const childTimes = [...(lines.at(-1) ?? "").matchAll(/(\d+)m([\d.]+)s/g)];
  return {
    wallMs: commands.map((_, index) => elapsedMs.filter((_, turn) => turn % commands.length === index)),
    cpuMs: childTimes.reduce((sum, [, minutes, seconds]) => sum + Number(minutes) * 60_000 + Number(seconds) * 1000, 0),
  };
}
