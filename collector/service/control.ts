import net from "node:net";
import { text } from "node:stream/consumers";
import { isListening, withAddress } from "@/lib/common/local-socket";
import { serverLockFile, urlLockFile } from "../paths";

const STOP_WITHIN_MS = 60_000;
const STATUS_WITHIN_MS = 30_000;

let isStopping = false;

/**
 * Answers on a lock's socket. A process is asked to stop there and never by its pid, which another may have by now.
 * The connection stays open, so that it closes only when the process has ended.
 */
export const answerRequests =
  (status: () => unknown = () => null) =>
  (socket: net.Socket): void => {
    socket.unref().on("error", () => {});
    socket.once("data", (request) => {
      if (String(request) !== "stop") return void socket.end(JSON.stringify(status()));
      socket.write("stopping");
      // A second signal would cut the clean end short.
      if (!isStopping) process.emit("SIGTERM", "SIGTERM");
      isStopping = true;
    });
  };

/** Empty if nothing listens, or if the holder of the lock takes no requests. */
async function ask(lockFile: string, request: "stop" | "status", withinMs: number): Promise<string> {
  if (!(await isListening(lockFile))) return "";
  const signal = AbortSignal.timeout(withinMs);
  const socket = withAddress(lockFile, (path) => net.connect({ path, signal }));
  socket.write(request);
  return text(socket).catch(() => {
    if (signal.aborted) throw new Error(`The process that holds ${lockFile} did not answer in ${withinMs / 1000} s.`);
    return "";
  });
}

export async function askStatus<Status>(lockFile: string): Promise<Status | null> {
  return JSON.parse((await ask(lockFile, "status", STATUS_WITHIN_MS)) || "null");
}

/** True once the holder of the lock has ended; false if there was none to ask. */
export const askToStop = async (lockFile: string) => (await ask(lockFile, "stop", STOP_WITHIN_MS)) !== "";

/** A server holds the first from its start if it uses the embedded database, and the second once it has an address. */
export const serverLocks = () => [serverLockFile(), urlLockFile()];

/** Whether a server, or a restore, is at work on this home. */
export const isHomeInUse = async () => (await Promise.all(serverLocks().map(isListening))).includes(true);
