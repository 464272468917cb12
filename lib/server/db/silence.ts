import { randomBytes } from "node:crypto";
import type { Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { log } from "../log";
import { type Activity, createActivityCheck } from "./activity-check";

export interface SilenceLimits {
  /** After this long without a byte, Postgres is asked about a statement. It has as long to answer. */
  quietMs: number;
  /** How long a statement may go on while no new connection can be made. */
  unreachableMs: number;
  /** The same while connections are made but tell nothing, as when all of PgBouncer's are in use. */
  unknownMs: number;
}

export const SILENCE_LIMITS: SilenceLimits = { quietMs: 5000, unreachableMs: 10_000, unknownMs: 60_000 };

/** Work that cannot simply be tried again gets this many times as long. */
const LONG_WORK_FACTOR = 60;

/** A statement that has left this process may still be in a tunnel's buffers, on a link as slow as this. */
const SLOWEST_BYTES_PER_MS = 50;

const longWorkers = new WeakSet<object>();

/** Gives the step that undoes it. */
export function allowLongWork(client: pg.PoolClient): () => void {
  longWorkers.add(client);
  return () => longWorkers.delete(client);
}

type Statement = string | { text: string };

/**
 * A client that gives up on a connection that has gone silent. No time limit can tell that from a slow statement, so it
 * asks Postgres. Each statement carries the connection's tag in a comment, since PgBouncer hides the backend's id.
 */
export function silenceAwareClient(config: pg.ClientConfig, limits: SilenceLimits): typeof pg.Client {
  const activity = createActivityCheck(config, limits.quietMs);

  return class extends pg.Client {
    private readonly tag = `/* ${randomBytes(8).toString("hex")} */`;
    private isWaiting = false;
    private statements = 0;
    private bytesBeforeStatement = 0;
    private isChecking = false;

    constructor(options?: string | pg.ClientConfig) {
      super(options);
      this.on("drain", () => {
        this.isWaiting = false;
      });
      // Only now is it the TLS socket, if there is to be one.
      this.once("connect", () => this.socket.setTimeout(limits.quietMs).on("timeout", () => this.onQuiet()));
    }

    private get socket(): Socket {
      return this.connection.stream as Socket;
    }

    // biome-ignore lint/suspicious/noExplicitAny: only `any` suits every overload of pg's method.
    override query(statement: Statement | pg.Submittable, ...rest: unknown[]): any {
      this.isWaiting = true;
      this.statements += 1;
      this.bytesBeforeStatement = this.socket.bytesWritten;
      const tagged =
        typeof statement === "string"
          ? this.tag + statement
          : { ...statement, text: this.tag + (statement as { text: string }).text };
      return Reflect.apply(super.query, this, [tagged, ...rest]);
    }

    private onQuiet(): void {
      // The pool waits for the other side's goodbye.
      if (this.socket.writableEnded) this.socket.destroy();
      else if (this.isWaiting && !this.isChecking) void this.check();
    }

    private patienceMs(found: Activity): number {
      if (found === "working") return Infinity;
      const sendingMs = (this.socket.bytesWritten - this.bytesBeforeStatement) / SLOWEST_BYTES_PER_MS;
      const ms = { idle: limits.quietMs, unreachable: limits.unreachableMs, unknown: limits.unknownMs }[found];
      return sendingMs + (longWorkers.has(this) ? ms * LONG_WORK_FACTOR : ms);
    }

    private async check(): Promise<void> {
      const { socket, statements } = this;
      const { bytesRead } = socket;
      const isStillQuiet = () =>
        this.isWaiting && !socket.destroyed && this.statements === statements && socket.bytesRead === bytesRead;
      let workedAtMs = performance.now() - limits.quietMs;
      let previous: Activity | undefined;
      this.isChecking = true;
      while (isStillQuiet()) {
        const found = await activity.of(this.tag);
        if (found === "working") workedAtMs = performance.now();
        // An answer may be on its way, so a second look decides.
        const isConfirmed = found !== "idle" || previous === "idle";
        if (isStillQuiet() && isConfirmed && performance.now() - workedAtMs > this.patienceMs(found))
          this.giveUp(found);
        else await sleep(found === "working" ? limits.quietMs : limits.quietMs / 5, undefined, { ref: false });
        previous = found;
      }
      this.isChecking = false;
      if (!socket.destroyed) socket.setTimeout(limits.quietMs);
    }

    private giveUp(found: Activity): void {
      log.warn({ found }, "gave up on a silent database connection");
      this.socket.destroy(Object.assign(new Error("The database connection went silent."), { code: "ETIMEDOUT" }));
      activity.abandon(this.tag);
    }
  };
}
