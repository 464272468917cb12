import { once } from "node:events";
import { constants } from "node:os";
import { setImmediate, setTimeout } from "node:timers/promises";
import { parseObject } from "@/lib/sources/fields";
import { spoolRecord } from "../spool/spool-record";
import { spawnHook } from "./spawn-hook";
import { tee } from "./tee";

interface Run {
  argv: string[];
  startedAt: Date;
  durationMs: number;
  exitCode: number | null;
  signal: string | null;
  stdout: string;
  stderr: string;
}

/** Input that names no session did not come from Claude Code, so there is nothing to record it under. */
function recordRun(inputText: string, run: Run): void {
  const input = parseObject(inputText) ?? {};
  const field = (name: string) => (typeof input[name] === "string" ? input[name] : undefined);
  const [sessionId, event] = [field("session_id"), field("hook_event_name")];
  if (!sessionId || !event) return;
  spoolRecord(
    {
      type: "hook-run",
      session_id: sessionId,
      hook_event_name: event,
      command: run.argv.join(" "),
      prompt_id: field("prompt_id"),
      agent_id: field("agent_id"),
      tool_name: field("tool_name"),
      tool_use_id: field("tool_use_id"),
      exit_code: run.exitCode,
      signal: run.signal ?? undefined,
      duration_ms: run.durationMs,
      stdout: run.stdout,
      stderr: run.stderr,
    },
    run.startedAt,
  );
}

const FORWARDED: NodeJS.Signals[] = ["SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM", "SIGUSR1", "SIGUSR2"];
const MAX_INPUT_BYTES = 32 * 1024 * 1024;
const MAX_OUTPUT_BYTES = 256 * 1024;
/** A process that the hook left in the background can hold its pipes open for good. */
const OUTPUT_GRACE_MS = 200;
/** A busy Claude Code can still be writing when a hook that reads nothing has ended. */
const INPUT_GRACE_MS = 2000;

const within = (ms: number, done: Promise<unknown>) => Promise.race([done, setTimeout(ms).then(() => setImmediate())]);

/** Runs a hook in this process's place, and ends as the hook did. */
export async function runWrapped(argv: string[]): Promise<never> {
  const startedAt = new Date();
  const child = spawnHook(argv);
  for (const signal of FORWARDED) process.on(signal, () => child.kill(signal));
  const input = tee(process.stdin, child.stdin, MAX_INPUT_BYTES);
  void input.ended.then(() => child.stdin.end());
  const stdout = tee(child.stdout, process.stdout, MAX_OUTPUT_BYTES);
  const stderr = tee(child.stderr, process.stderr, MAX_OUTPUT_BYTES);
  process.stdout.on("error", () => child.stdout.destroy());
  process.stderr.on("error", () => child.stderr.destroy());

  const [exitCode, signal] = (await once(child, "exit")) as [number | null, NodeJS.Signals | null];
  const durationMs = Date.now() - startedAt.getTime();
  for (const stream of [input, stdout, stderr]) stream.drain();
  await Promise.all([
    within(INPUT_GRACE_MS, input.ended),
    within(OUTPUT_GRACE_MS, Promise.all([stdout.ended, stderr.ended])),
  ]);

  const output = { stdout: stdout.text(), stderr: stderr.text() };
  recordRun(input.text(), { argv, startedAt, durationMs, exitCode, signal, ...output });
  await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write("", done))));
  return signal ? dieOf(signal) : process.exit(exitCode ?? 1);
}

function dieOf(signal: NodeJS.Signals): never {
  // Removing a signal's last listener restores its default action, also for those that Node ignores.
  if (signal !== "SIGKILL") process.on(signal, () => {}).removeAllListeners(signal);
  process.kill(process.pid, signal);
  process.exit(128 + constants.signals[signal]);
}
