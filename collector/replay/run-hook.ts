import { type ChildProcess, spawnSync } from "node:child_process";
import { once } from "node:events";
import { devNull } from "node:os";
import type { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { attempt } from "@/lib/common/errors";
import { objectOf } from "@/lib/sources/fields";
import { spawnHook } from "../wrap/spawn-hook";
import type { Input, Run } from "./input";
import { judge } from "./judge";

/** Claude Code reads on for this long after the exit, while a process that the hook left holds its pipes. */
const OUTPUT_GRACE_MS = 500;
const MAX_OUTPUT_BYTES = 16 * 1024 * 1024;
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const WITH_ENV_FILE = ["SessionStart", "Setup", "CwdChanged", "FileChanged"];
const IS_WINDOWS = process.platform === "win32";

/** A script may put a variable into a command, so only a plain word of the record goes there. */
const plainWord = (value: unknown) => (typeof value === "string" && /^\w[\w-]*$/.test(value) ? value : undefined);

/** What Claude Code sets for a hook. What a session around this command has set must not show through. */
const environmentFor = ({ event, payload, projectDir }: Input): NodeJS.ProcessEnv => ({
  ...process.env,
  CLAUDECODE: "1",
  CLAUDE_PROJECT_DIR: projectDir,
  CLAUDE_CODE_SESSION_ID: plainWord(payload.session_id),
  CLAUDE_EFFORT: plainWord(objectOf(payload.effort).level),
  CLAUDE_ENV_FILE: WITH_ENV_FILE.includes(event) ? devNull : undefined,
  HOOKSCOPE_READ_TOKEN: undefined,
  HOOKSCOPE_REPLAY: "1",
});

/** With all that it has started. */
function end({ pid }: ChildProcess): void {
  if (pid === undefined) return;
  if (IS_WINDOWS) spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"]);
  else attempt(() => process.kill(-pid, "SIGKILL"));
}

const running = new Set<ChildProcess>();

/** Each run has a process group of its own, which the terminal's Ctrl-C does not reach. */
export function endRunningHooks(): void {
  for (const child of running) end(child);
}

function collect(stream: Readable): () => string {
  const chunks: Buffer[] = [];
  let bytes = 0;
  stream.on("data", (chunk: Buffer) => {
    if (bytes < MAX_OUTPUT_BYTES) chunks.push(chunk);
    bytes += chunk.length;
  });
  return () => {
    stream.destroy();
    return Buffer.concat(chunks).toString();
  };
}

export async function runHook(argv: string[], input: Input, timeoutMs: number): Promise<Run> {
  const startedAt = performance.now();
  const child = spawnHook(argv, { env: environmentFor(input), detached: !IS_WINDOWS });
  // Rejects if the shell cannot be started.
  await once(child, "spawn");
  running.add(child);
  const [stdout, stderr] = [collect(child.stdout), collect(child.stderr)];
  // A hook need not read its input.
  child.stdin.on("error", () => {}).end(`${JSON.stringify(input.payload)}\n`);
  let timedOut = false;
  const limit = setTimeout(
    () => {
      timedOut = true;
      end(child);
    },
    Math.min(timeoutMs, LONGEST_TIMER_MS),
  );

  const closed = once(child, "close");
  const [exitCode] = (await once(child, "exit")) as [number | null];
  const durationMs = performance.now() - startedAt;
  clearTimeout(limit);
  await Promise.race([closed, sleep(OUTPUT_GRACE_MS, undefined, { ref: false })]);
  running.delete(child);
  child.stdin.destroy();
  return { input, durationMs, ...judge(input.event, { exitCode, timedOut, stdout: stdout(), stderr: stderr() }) };
}
