import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { attempt } from "@/lib/common/errors";
import { type HookReport, pairCopies } from "@/lib/model/double-install";
import { readText, writePrivate } from "../files";
import { spoolDir } from "../paths";
import type { InboxEvent } from "./inbox";

/** Two batches, so that the events on either side of a batch's end still meet. */
const REMEMBERED = 2000;

/** The first report of an event. `twin` is the name of the file that held its second. */
type RecentFile = HookReport & { name: string; twin?: string };

/** Lets the next uploader pair a copy whose first this one took. A later line for a file replaces an earlier one. */
const journalFile = () => join(spoolDir(), "twins.ndjson");
const linesOf = (files: RecentFile[]) => files.map((file) => `\n${JSON.stringify(file)}`).join("");
const keyOf = ({ name, atMs }: RecentFile) => `${name} ${atMs}`;
const entryOf = ({ name, via, atMs, contentHash }: RecentFile): RecentFile => ({ name, via, atMs, contentHash });

/** The inbox files that were taken last, to find the second copies that the plugin and the settings hook make. */
export class RecentFiles {
  private readonly files = new Map<string, RecentFile>();

  constructor() {
    for (const line of (attempt(() => readText(journalFile())) ?? "").split("\n")) {
      const file = attempt(() => JSON.parse(line) as RecentFile | null);
      if (file) this.files.set(keyOf(file), file);
    }
  }

  /** The events whose first copy is in this batch or an earlier one. The answer is on disk when this returns. */
  secondCopies(batch: InboxEvent[]): Set<InboxEvent> {
    if (this.files.size > 2 * REMEMBERED) this.forgetOlder(batch.at(-1)?.atMs ?? Infinity);
    // A file is read again after a failed delivery. A first then stays a first, and a copy is paired anew.
    const arrivals = batch.filter((event) => event.via !== "record" && !this.files.has(keyOf(event)));
    const names = new Set(arrivals.map(({ name }) => name));
    const hashes = new Set(arrivals.map(({ contentHash }) => contentHash));
    const unpaired = [...this.files.values()].filter(
      ({ contentHash, twin }) => hashes.has(contentHash) && (!twin || names.has(twin)),
    );
    const pairs = pairCopies<RecentFile>(unpaired, arrivals);
    const entries = arrivals.map((event) => {
      const first = pairs.get(event);
      return first ? { ...entryOf(first), twin: event.name } : entryOf(event);
    });
    for (const entry of entries) this.files.set(keyOf(entry), entry);
    // A full disk must not keep the spool from draining.
    attempt(() => appendFileSync(journalFile(), linesOf(entries), { mode: 0o600 }));
    return new Set(arrivals.filter((event) => pairs.has(event)));
  }

  /** A file that was taken ahead of a backlog stays, since its copy may have been left behind. */
  private forgetOlder(reachedMs: number): void {
    for (const [key, { atMs }] of [...this.files].slice(0, -REMEMBERED))
      if (atMs <= reachedMs || atMs > Date.now()) this.files.delete(key);
    attempt(() => writePrivate(journalFile(), linesOf([...this.files.values()]), { fsync: false }));
  }
}
