import { join } from "node:path";
import { attempt } from "@/lib/common/errors";
import { SELECTION_VERSION } from "@/lib/sources/transcript/select";
import type { Destination } from "../destination";
import { readJson, writePrivate } from "../files";
import { shortHash } from "../identity";
import { importProgressDir } from "../paths";
import type { Cursor } from "../transcripts/cursor";

const SAVE_EVERY_MS = 1000;

/**
 * How far each file has been acknowledged. Another server, token or privacy setting starts afresh, since what was
 * sent under one says nothing of another. So does a version that keeps more rows. Losing this file costs only time.
 */
export class ProgressStore {
  private readonly file: string;
  private readonly cursors: Map<string, Cursor>;
  private savedAtMs = performance.now();
  private hasChanged = false;

  constructor({ kind, connection }: Destination, privacyKey: string) {
    // The local server keeps its token from port to port, and gets a new one with a new database.
    const key = JSON.stringify([
      kind === "local" ? kind : connection?.url,
      connection?.token,
      privacyKey,
      SELECTION_VERSION,
    ]);
    this.file = join(importProgressDir(), `${shortHash(key)}.json`);
    this.cursors = attempt(() => new Map(readJson<[string, Cursor][]>(this.file))) ?? new Map();
  }

  get(path: string): Cursor | undefined {
    return this.cursors.get(path);
  }

  set(path: string, cursor: Cursor): void {
    this.cursors.set(path, cursor);
    this.hasChanged = true;
    if (performance.now() - this.savedAtMs > SAVE_EVERY_MS) this.save();
  }

  save(): void {
    if (this.hasChanged) attempt(() => writePrivate(this.file, JSON.stringify([...this.cursors]), { fsync: false }));
    this.hasChanged = false;
    this.savedAtMs = performance.now();
  }
}
