import type net from "node:net";
import { Worker } from "node:worker_threads";
import type { PGlite } from "@electric-sql/pglite";
import { log } from "../../log";
import { MAX_RESULT_BYTES, QUERY_CANCELED, RESULT_TOO_LARGE } from "../user-query";
import { failure } from "./wire";

/** Runs a request to its end and gives the reply. */
export type Run = (request: Buffer, onBytes?: (count: number) => void) => Buffer[];

/** WebAssembly never gives memory back. */
const MAX_MEMORY_BYTES = 512 * 1024 * 1024;
/** How long Postgres gets to notice a cancel. */
const GRACE_MS = 3000;

const TOO_SLOW = failure(QUERY_CANCELED, "canceling statement due to statement timeout");
const TOO_LARGE = failure("54000", RESULT_TOO_LARGE);
const OUT_OF_MEMORY = failure(
  "53200",
  "The query needs more than the 512 MB of memory that the embedded database has.",
);

/** No timer fires while PGlite runs. The inspector is Node's one way for another thread to have this one call a function. */
const TICKER = `
  const session = new (require("node:inspector").Session)();
  function tick() {
    session.connectToMainThread();
    session.post("Runtime.evaluate", { expression: "globalThis.checkQueryLimits?.()" });
    session.disconnect();
  }
  let timer;
  require("node:worker_threads").parentPort.on("message", (isOn) => {
    timer = isOn ? setInterval(tick, 100) : clearInterval(timer);
  });`;

/** Started for the first query and then kept, since starting it takes longer than most queries. */
let ticker: Worker | undefined;

function setTicking(isOn: boolean): void {
  ticker ??= new Worker(TICKER, { eval: true, execArgv: [] }).on("error", (err) =>
    log.error({ err }, "cannot limit the time of queries"),
  );
  ticker.unref();
  ticker.postMessage(isOn);
}

declare global {
  var checkQueryLimits: (() => void) | undefined;
}

/** The addresses of Postgres's own variables. */
type Globals = Record<"_QueryCancelPending" | "_InterruptPending" | "_MyLatch", number>;

/** Does what Postgres's handler for a cancel signal does, or takes that back. The latch wakes `pg_sleep`. */
function setCancelled(engine: PGlite, isCancelled: boolean): void {
  const { _QueryCancelPending, _InterruptPending, _MyLatch } = engine.Module as unknown as Globals;
  const memory = new DataView(engine.Module.HEAPU8.buffer);
  const flags = isCancelled ? [_InterruptPending, memory.getUint32(_MyLatch, true)] : [];
  for (const address of [_QueryCancelPending, ...flags]) memory.setInt32(address, Number(isCancelled), true);
}

/** A write fails at once if the other end has closed, which no event can tell while a query runs. */
function hasLeft(client: net.Socket): boolean {
  if (client.writable) client.write("");
  return !client.writable;
}

/** A few of Postgres's loops never look for a cancel. Crash recovery then restores all that was committed. */
function endProcess(): void {
  log.fatal("a query could not be cancelled, so the embedded database restarts");
  process.kill(process.pid, "SIGKILL");
}

/** Cancels each request of a client that takes too long, or too much memory, or whose answer nobody waits for. */
export function withLimits(run: Run, engine: PGlite, client: net.Socket, timeoutMs: number): Run {
  return (request) => {
    const deadlineMs = performance.now() + timeoutMs;
    const maxMemoryBytes = Math.max(MAX_MEMORY_BYTES, engine.Module.HEAPU8.length);
    let replyBytes = 0;
    let stopped: { reply: Buffer; atMs: number } | undefined;

    function stop(reply: Buffer): void {
      stopped ??= { reply, atMs: performance.now() };
      setCancelled(engine, true);
    }

    globalThis.checkQueryLimits = () => {
      if (stopped && performance.now() > stopped.atMs + GRACE_MS) endProcess();
      if (engine.Module.HEAPU8.length > maxMemoryBytes) stop(OUT_OF_MEMORY);
      if (performance.now() > deadlineMs || hasLeft(client)) stop(TOO_SLOW);
    };
    try {
      setTicking(true);
      const reply = run(request, (count) => {
        replyBytes += count;
        if (replyBytes > MAX_RESULT_BYTES) stop(TOO_LARGE);
      });
      return stopped ? [stopped.reply] : reply;
    } finally {
      setTicking(false);
      globalThis.checkQueryLimits = undefined;
      setCancelled(engine, false);
    }
  };
}
