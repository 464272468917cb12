import { appendFileSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { CollectorEvent } from "@/lib/model/collector-event";
import { droppedFile, inboxDir, spoolFullFile } from "../paths";

/**
 * Leaves a `collector` record for the uploader, which gives it an id and context and redacts it.
 * The file holds `{at, cwd, payload}`. Never throws, because its callers run inside a session.
 */
export function spoolRecord(payload: CollectorEvent, at = new Date(), cwd?: string): void {
  // A replayed run never happened in the session that its input names.
  if (process.env.HOOKSCOPE_REPLAY) return;
  try {
    if (existsSync(spoolFullFile())) {
      appendFileSync(droppedFile(), "\n", { mode: 0o600 });
      return;
    }
    mkdirSync(inboxDir(), { recursive: true, mode: 0o700 });
    // Not node:crypto, which the status line has no time to load.
    const file = join(inboxDir(), `${process.pid}-${Math.floor(Math.random() * 100_000)}.record`);
    writeFileSync(file, JSON.stringify({ at, cwd: cwd ?? process.cwd(), payload }), { flag: "wx", mode: 0o600 });
  } catch {
    // A full or read-only disk must not fail the session.
  }
}
