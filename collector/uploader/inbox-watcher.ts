import { existsSync, watch } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { attempt } from "@/lib/common/errors";
import { inboxDir } from "../paths";
import { isAskedToYield } from "./lease";

/** Waits for a change in the inbox. The timeout covers transcripts, retries, and systems that cannot watch. */
export class InboxWatcher {
  private hasChanged = false;
  private wake = () => {};
  private readonly watcher;

  constructor(onYield: () => void) {
    const onChange = (_: string, name: string | null) => {
      if (name === "yield" && isAskedToYield()) onYield();
      // Deleting a sent file is a change too, but no news.
      if (this.hasChanged || (name && !existsSync(join(inboxDir(), name)))) return;
      this.hasChanged = true;
      this.wake();
    };
    this.watcher = attempt(() => watch(inboxDir(), onChange).on("error", () => {}));
  }

  async wait(timeoutMs: number, gatherMs: number): Promise<void> {
    if (!this.hasChanged) {
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, timeoutMs);
        this.wake = () => {
          clearTimeout(timer);
          resolve();
        };
      });
    }
    if (this.hasChanged && !isAskedToYield()) await sleep(gatherMs);
    this.hasChanged = false;
  }

  close(): void {
    this.watcher?.close();
  }
}
