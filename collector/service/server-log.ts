import { type ChildProcess, spawn } from "node:child_process";
import { appendFileSync, closeSync, openSync, readFileSync, statSync, truncateSync } from "node:fs";
import { attempt, messageOf } from "@/lib/common/errors";
import { makePrivateDir, writePrivate } from "../files";
import { hookscopeHome, serverLogFile } from "../paths";

export const MAX_LOG_BYTES = 1024 * 1024;
const TRIM_EVERY_MS = 2000;
const CAUSE_LINES = 15;

const logSize = () => statSync(serverLogFile(), { throwIfNoEntry: false })?.size ?? 0;

/** Emptied in place, since the server and its database hold the file open. */
export function trimLog(): void {
  if (logSize() <= MAX_LOG_BYTES) return;
  // On a full disk the copy fails, and the log has to shrink all the more.
  attempt(() => writePrivate(`${serverLogFile()}.old`, readFileSync(serverLogFile()).subarray(-MAX_LOG_BYTES)));
  truncateSync(serverLogFile());
}

export const keepLogBounded = () => void setInterval(() => attempt(trimLog), TRIM_EVERY_MS).unref();

export function noteInLog(message: string): void {
  attempt(() => appendFileSync(serverLogFile(), `${new Date().toISOString()} ${message}\n`, { mode: 0o600 }));
}

/** What was printed for people. The JSON lines are the running log. */
function printedSince(offset: number): string {
  const log = attempt(() => readFileSync(serverLogFile())) ?? Buffer.alloc(0);
  const lines = String(log.subarray(offset <= log.length ? offset : 0)).split("\n");
  const plain = lines.filter((line) => line.trim() && !line.startsWith("{")).slice(-CAUSE_LINES);
  return plain.join("\n").replace(/^hookscope: /gm, "");
}

export interface LoggedProcess {
  child: ChildProcess;
  /** Gives the cause of a failure, or null for a clean end. */
  ended: Promise<string | null>;
}

/** Runs a Node program with its output in the log. */
export function spawnLogged(args: string[], env: NodeJS.ProcessEnv, { detached = false } = {}): LoggedProcess {
  const home = hookscopeHome();
  makePrivateDir(home);
  attempt(trimLog);
  const [log, offset] = [openSync(serverLogFile(), "a", 0o600), logSize()];
  const options = { env: { ...env, HOOKSCOPE_HOME: home }, cwd: home, detached, windowsHide: true };
  const child = spawn(process.execPath, args, { ...options, stdio: ["ignore", log, log] });
  closeSync(log);
  const ended = new Promise<string | null>((resolve) => {
    child.on("error", (error) => resolve(messageOf(error)));
    child.once("exit", (code, signal) => {
      if (signal) resolve(`It was ended by ${signal}.`);
      else resolve(code === 0 ? null : printedSince(offset) || `It exited with code ${code}.`);
    });
  });
  return { child, ended };
}
