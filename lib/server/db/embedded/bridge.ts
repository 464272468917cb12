import net from "node:net";
import type { PGlite } from "@electric-sql/pglite";
import { listenOn } from "@/lib/common/local-socket";
import { LEAVE_NOTHING } from "../user-query";
import { type Run, withLimits } from "./query-limits";
import { createRequestReader, GREETING, simpleQuery, timeoutIn } from "./wire";

/** A transaction that sends nothing for this long is cut off, since it stalls everyone else. */
const IDLE_TRANSACTION_MS = 60_000;

export interface Bridge {
  /** Runs `work` once no client is inside a transaction, and keeps clients waiting until it ends. */
  exclusively(work: () => Promise<void>): Promise<void>;
  close(): Promise<void>;
}

interface Turn {
  client: object;
  run(): void;
}

/**
 * Serves PGlite's single session to many connections. Requests run in order of arrival, and a connection
 * that opens a transaction has the session to itself until it ends the transaction or drops.
 */
export async function serveBridge(engine: PGlite, socketFile: string): Promise<Bridge> {
  const sockets = new Set<net.Socket>();
  let turns: Turn[] = [];
  let holder: object | null = null;
  let idleTimer: NodeJS.Timeout | undefined;

  function advance(): void {
    for (;;) {
      const index = turns.findIndex((turn) => holder === null || turn.client === holder);
      if (index < 0) return;
      turns.splice(index, 1)[0]?.run();
    }
  }

  function enqueue(client: object, run: () => void): void {
    turns.push({ client, run });
    advance();
  }

  const runFreely: Run = (request, onBytes) => {
    const reply: Buffer[] = [];
    // The call does all its work before it returns. The bytes are a view of memory that Postgres reuses.
    void engine.execProtocolRawStream(request, {
      syncToFs: false,
      onRawData(bytes) {
        reply.push(Buffer.from(bytes));
        onBytes?.(bytes.length);
      },
    });
    return reply;
  };

  function execute(socket: net.Socket, request: Buffer, run = runFreely): void {
    const reply = run(request);
    if (socket.writable) socket.write(Buffer.concat(reply));
    clearTimeout(idleTimer);
    holder = engine.isInTransaction() ? socket : null;
    if (holder) idleTimer = setTimeout(() => socket.destroy(), IDLE_TRANSACTION_MS).unref();
  }

  function drop(socket: net.Socket): void {
    sockets.delete(socket);
    turns = turns.filter((turn) => turn.client !== socket);
    if (holder === socket) enqueue(socket, () => execute(socket, simpleQuery(LEAVE_NOTHING)));
  }

  const server = net.createServer((socket) => {
    sockets.add(socket);
    let run = runFreely;
    const read = createRequestReader({
      startup(packet) {
        socket.write(GREETING);
        const timeoutMs = timeoutIn(packet);
        if (timeoutMs) run = withLimits(runFreely, engine, socket, timeoutMs);
      },
      request: (bytes) => enqueue(socket, () => execute(socket, bytes, run)),
    });
    socket.on("data", read);
    socket.on("error", () => socket.destroy());
    socket.on("close", () => drop(socket));
  });
  await listenOn(server, socketFile);

  async function exclusively(work: () => Promise<void>): Promise<void> {
    const client = {};
    await new Promise<void>((resolve) =>
      enqueue(client, () => {
        holder = client;
        resolve();
      }),
    );
    try {
      await work();
    } finally {
      holder = null;
      advance();
    }
  }

  return {
    exclusively,
    close() {
      server.close();
      turns = turns.filter((turn) => !(turn.client instanceof net.Socket));
      for (const socket of sockets) socket.destroy();
      return exclusively(async () => {});
    },
  };
}
