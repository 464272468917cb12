/** The embedded database's process, built to dist/database.js. It lives as long as its parent's IPC channel. */

import { existsSync, promises as fs } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { messageOf } from "@/lib/common/errors";
import { tryLock } from "@/lib/common/local-socket";
import { log } from "../../log";
import { serveBridge } from "./bridge";
import { createDataFolder, OtherPostgresVersion, openEngine } from "./engine";
import { embeddedLayout, type StartReport } from "./layout";
import { createMaintenance } from "./maintenance";

const MAINTAIN_EVERY_MS = 10_000;

// Requests' buffers count as growth of this small heap. Collecting it less often saves 7 µs an event.
setFlagsFromString("--heap-growing-percent=200");
// Optimizing one function of Postgres at a time takes 17 MB less.
setFlagsFromString("--wasm-num-compilation-tasks=1");

const layout = embeddedLayout(process.argv[2] ?? "");
const orphaned = new AbortController();
process.on("disconnect", () => orphaned.abort());
if (!process.connected) orphaned.abort();
// Ctrl-C and service managers signal the whole group, and the parent still has requests to finish.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => {});

const report = (message: StartReport) => new Promise((resolve) => process.send?.(message, resolve));

let isServing = false;

/** PGlite would carry on after a failed write. Ending the process leaves it to crash recovery, as Postgres does. */
function panic(message: string): never {
  if (isServing) log.fatal({ err: Object.assign(new Error(message), { stack: "" }) }, "the embedded database gave up");
  else if (process.connected) process.send?.({ state: "failed", message } satisfies StartReport);
  process.exit(1);
}

// Damaged files can crash the WebAssembly, and Node would print its whole source line.
process.on("uncaughtException", (error) => panic(messageOf(error)));

/** A command that is killed leaves its copy, with content that deletion and expiry would never reach. */
async function removeAbandonedCopies(): Promise<void> {
  for (const copy of Object.values(layout.copies).filter(existsSync)) {
    const lock = await tryLock(`${copy}.lock`);
    if (lock) await fs.rm(copy, { recursive: true, force: true }).finally(lock.release);
  }
}

async function serve(): Promise<void> {
  const engine = await openEngine(layout.data, panic);
  const bridge = await serveBridge(engine, layout.socket);
  const maintain = createMaintenance(engine, bridge);
  isServing = true;
  await report({ state: "ready" });
  while (await sleep(MAINTAIN_EVERY_MS, true, { signal: orphaned.signal }).catch(() => false)) {
    await maintain(Date.now()).catch((err) => log.error({ err }, "database maintenance failed"));
    await removeAbandonedCopies().catch((err) => log.error({ err }, "cannot remove a copy of the database"));
  }
  await bridge.close();
  await engine.close();
}

try {
  if (!(await tryLock(layout.lock))) await report({ state: "retry" });
  else if (existsSync(layout.data)) await serve();
  else {
    // Creating the folder takes hundreds of megabytes that WebAssembly never gives back, so a new process serves it.
    await createDataFolder(layout.data);
    await report({ state: "retry" });
  }
  process.exit(0);
} catch (error) {
  await report({ state: error instanceof OtherPostgresVersion ? "refused" : "failed", message: messageOf(error) });
  process.exit(1);
}
