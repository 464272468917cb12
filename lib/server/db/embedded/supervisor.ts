import { type ChildProcess, fork } from "node:child_process";
import { chmodSync, mkdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { isListening } from "@/lib/common/local-socket";
import { packagePath } from "../../package-root";
import { connect } from "../connect";
import type { OpenDb } from "../types";
import { UnusableDatabase } from "./damage";
import { embeddedLayout, type StartReport } from "./layout";
import { bridgePoolConfig } from "./socket-config";

/** Long enough for another process to create, recover or close the database. */
const WAIT_FOR_LOCK_MS = 180_000;

function launch(script: string, home: string) {
  const child: ChildProcess = fork(script, [home], {
    // Its JavaScript does little, and glibc would keep what each thread once used to compile WebAssembly.
    execArgv: ["--max-semi-space-size=1"],
    env: { ...process.env, MALLOC_ARENA_MAX: "1", MALLOC_MMAP_THRESHOLD_: "131072" },
    stdio: ["ignore", "ignore", "inherit", "ipc"],
  });
  const exited = new Promise<string>((resolve) => {
    child.once("exit", (code, signal) => resolve(`its process ended with ${signal ?? `code ${code}`}`));
    child.on("error", (error) => resolve(error.message));
  });
  const reported = new Promise<StartReport>((resolve) => {
    child.once("message", resolve);
    // The channel closes only after its last message has been read.
    child.once("disconnect", async () => resolve({ state: "failed", message: await exited }));
    child.once("error", ({ message }) => resolve({ state: "failed", message }));
  });
  return { child, exited, reported };
}

/**
 * Connects to the home's embedded database. Whenever a connection is needed and no process serves the
 * database, this one starts it as a child, which covers the first start and a crash alike.
 */
export async function connectEmbedded(home: string, script = packagePath("dist", "database.js")): Promise<OpenDb> {
  const layout = embeddedLayout(home);
  mkdirSync(layout.folder, { recursive: true, mode: 0o700 });
  chmodSync(layout.folder, 0o700);
  let launched: ReturnType<typeof launch> | undefined;
  let starting: Promise<void> | undefined;

  async function start(): Promise<void> {
    const deadline = Date.now() + WAIT_FOR_LOCK_MS;
    while (!(await isListening(layout.socket))) {
      if (Date.now() > deadline) throw new Error(`Another process has locked ${layout.folder}. Stop it and try again.`);
      launched = launch(script, home);
      const report = await launched.reported;
      if (report.state === "ready") return;
      await launched.exited;
      if (report.state === "refused") throw new Error(report.message);
      if (report.state === "failed") throw new UnusableDatabase(home, report.message);
      await sleep(100);
    }
  }

  function ensureRunning(): Promise<void> {
    starting ??= start().finally(() => {
      starting = undefined;
    });
    return starting;
  }

  await ensureRunning();
  const db = connect(bridgePoolConfig(layout.socket, ensureRunning));
  return {
    ...db,
    async close() {
      await db.close();
      if (launched?.child.connected) launched.child.disconnect();
      await launched?.exited;
    },
  };
}
