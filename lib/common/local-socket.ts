import { hash } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import lockfile from "proper-lockfile";
import { codeOf } from "./errors";

/** macOS allows 104 bytes with the final NUL, Linux 108. */
const MAX_SOCKET_PATH_BYTES = 103;

/** Calls `use` with an address for the socket `file`. It must bind or connect before it returns. */
export function withAddress<T>(file: string, use: (address: string) => T): T {
  if (process.platform === "win32") {
    const folder = fs.realpathSync.native(path.dirname(file));
    const name = hash("sha256", path.join(folder, path.basename(file)));
    return use(`\\\\.\\pipe\\hookscope-${name}`);
  }
  if (Buffer.byteLength(file) <= MAX_SOCKET_PATH_BYTES) return use(file);
  const shortcut = fs.mkdtempSync(path.join(os.tmpdir(), "hs-"));
  try {
    fs.symlinkSync(path.dirname(file), path.join(shortcut, "d"));
    return use(path.join(shortcut, "d", path.basename(file)));
  } finally {
    fs.rmSync(shortcut, { recursive: true });
  }
}

export async function isListening(file: string): Promise<boolean> {
  const socket = withAddress(file, (address) => net.connect(address));
  try {
    await once(socket, "connect");
    return true;
  } catch (error) {
    // EAGAIN: the listener is alive, and so busy that its backlog is full.
    return codeOf(error) === "EAGAIN";
  } finally {
    socket.destroy();
  }
}

/** Listens on `file`, replacing what a dead process left there. */
export async function listenOn(server: net.Server, file: string): Promise<void> {
  fs.rmSync(file, { force: true });
  withAddress(file, (address) => server.listen(address));
  await once(server, "listening");
}

/**
 * Takes a lock that is held by listening on a socket, or gives null if a live process holds it.
 * The system frees it on any exit. Unlike a timestamp, it stays valid through a long query or a laptop's sleep.
 */
export async function tryLock(
  file: string,
  onConnection: (socket: net.Socket) => void = (socket) => socket.destroy(),
): Promise<{ release(): void } | null> {
  // Guards only the moment between finding the socket dead and replacing it.
  const endTurn = await lockfile.lock(file, {
    realpath: false,
    stale: 5000,
    retries: { retries: 100, factor: 1, minTimeout: 100 },
  });
  try {
    if (await isListening(file)) return null;
    const server = net.createServer(onConnection).unref();
    await listenOn(server, file);
    return { release: () => void server.close() };
  } finally {
    await endTurn();
  }
}
