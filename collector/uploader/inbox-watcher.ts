import { existsSync, watch } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { attempt } from "@/lib/common/errors";
import { inboxDir } from "../paths";
import { isAskedToYield } from "./lease";

/** Waits for a change in the inbox. The timeout covers transcripts, retries, and systems that cannot watch. */
export class InboxWatcher {
  private changed = new AbortController();
  private readonly watcher;

  constructor(onYield: () => void) {
    const onChange = (_: string, name: string | null) => {
      if (name === "yield" && isAskedToYield()) onYield();
      // Deleting a sent file is a change too, but no news.
      if (this.changed.signal.aborted || (name && !existsSync(join(inboxDir(), name)))) return;
      this.changed.abort();
    };
    this.watcher = attempt(() => watch(inboxDir(), onChange).on("error", () => {}));
  }

  async wait(timeoutMs: number, gatherMs: number): Promise<void> {
    await sleep(timeoutMs, null, { signal: this.changed.signal }).catch(() => {});
    if (this.changed.signal.aborted && !isAskedToYield()) await sleep(gatherMs);
    this.changed = new AbortController();
  }

  close(): void {
    this.watcher?.close();
  }
}
