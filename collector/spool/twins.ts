import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { attempt } from "@/lib/common/errors";
import { readText, writePrivate } from "../files";
import { spoolDir } from "../paths";
import type { InboxEvent } from "./inbox";

const TWIN_WINDOW_MS = 10_000;
/** Two batches, so that the events on either side of a batch's end still meet. */
const REMEMBERED = 2000;

type Sighting = Pick<InboxEvent, "name" | "via" | "atMs" | "contentHash"> & { twin?: string };

/** Lets the next uploader pair a copy whose first this one took. A later line for a file replaces an earlier one. */
const journalFile = () => join(spoolDir(), "twins.ndjson");
const linesOf = (sightings: Sighting[]) => sightings.map((sighting) => `\n${JSON.stringify(sighting)}`).join("");

const isSameFile = (a: Sighting, b: Sighting) => a.name === b.name && a.atMs === b.atMs;

/**
 * With both the plugin and the settings hook, each event is written twice. Pairing the copies, rather than
 * silencing one hook, loses nothing in a session that runs only one of them.
 */
export class Twins {
  private history: Sighting[] = [];
  private readonly byContent = new Map<string, Sighting[]>();

  constructor() {
    for (const line of (attempt(() => readText(journalFile())) ?? "").split("\n")) {
      const sighting = attempt(() => JSON.parse(line) as Sighting | null);
      if (sighting) this.remember(sighting);
    }
  }

  /** The events whose first copy is in this batch or an earlier one. The verdicts are on disk when this returns. */
  secondCopies(batch: InboxEvent[]): Set<InboxEvent> {
    if (this.history.length > 2 * REMEMBERED) this.forgetOlder();
    const known = this.history.length;
    const copies = new Set(batch.filter((event) => event.via !== "record" && this.isSecondCopy(event)));
    // A full disk must not keep the spool from draining.
    attempt(() => appendFileSync(journalFile(), linesOf(this.history.slice(known)), { mode: 0o600 }));
    return copies;
  }

  private isSecondCopy({ name, via, atMs, contentHash }: InboxEvent): boolean {
    const event = { name, via, atMs, contentHash };
    const near = (this.byContent.get(contentHash) ?? []).filter(
      (other) => Math.abs(other.atMs - atMs) < TWIN_WINDOW_MS,
    );
    // A file is read again after a failed delivery, and must get the same verdict.
    if (near.some((other) => isSameFile(other, event))) return false;
    const first = near.find((other) => other.twin === name) ?? near.find((other) => other.via !== via && !other.twin);
    this.remember(first ? { ...first, twin: name } : event);
    return first !== undefined;
  }

  private remember(sighting: Sighting): void {
    const others = (this.byContent.get(sighting.contentHash) ?? []).filter((other) => !isSameFile(other, sighting));
    this.byContent.set(sighting.contentHash, [...others, sighting]);
    this.history.push(sighting);
  }

  private forgetOlder(): void {
    const kept = this.history.slice(-REMEMBERED);
    this.history = [];
    this.byContent.clear();
    for (const sighting of kept) this.remember(sighting);
    attempt(() => writePrivate(journalFile(), linesOf(kept), { fsync: false }));
  }
}
