import { statSync } from "node:fs";
import { setImmediate as breathe } from "node:timers/promises";
import { attempt } from "@/lib/common/errors";
import { HOUR_MS } from "@/lib/common/time";
import { stampOf } from "../transcripts/cursor";
import { headOf } from "../transcripts/head";
import { filesOfSession } from "../transcripts/session-files";
import { FORGET_MS, readSession } from "../uploader/sessions";
import { followedFolders } from "./followed-folders";
import { Listings } from "./listings";
import { leaveNotice } from "./notices";
import { LEAD_MS, openStretchOf } from "./stretches";

/** A session that wrote this lately is looked at in every scan. The others take turns, this many at a time. */
const LIVELY_MS = HOUR_MS;
const QUIET_PER_SCAN = 500;
/** The local server answers requests on the same thread. */
const BREATHE_MS = 10;

interface Watched {
  sinceMs: number;
  sessionId?: string | undefined;
  beganEarlier?: boolean;
  stamps?: string;
  writtenAtMs?: number;
}

/** Finds the transcripts that have rows which no hook will have the uploader read, and leaves it a notice of each. */
export class Scanner {
  private foldersKey = "";
  private listings = new Listings();
  /** In the order of their turns. */
  private readonly watched = new Map<string, Watched>();

  /** Returns how long it worked, without the time that it gave to others. */
  async scan(): Promise<number> {
    let workedMs = 0;
    let startMs = performance.now();
    for (const _ of this.steps()) {
      if (performance.now() - startMs < BREATHE_MS) continue;
      workedMs += performance.now() - startMs;
      await breathe();
      startMs = performance.now();
    }
    return workedMs + performance.now() - startMs;
  }

  private *steps(): Generator<void> {
    yield* this.discover();
    let turns = QUIET_PER_SCAN;
    for (const [transcript, watched] of [...this.watched]) {
      if (watched.beganEarlier) continue;
      if (Date.now() - (watched.writtenAtMs ?? Infinity) > LIVELY_MS) {
        if (turns-- <= 0) continue;
        this.watched.delete(transcript);
        this.watched.set(transcript, watched);
      }
      yield this.look(transcript, watched);
    }
  }

  private *discover(): Generator<void> {
    const folders = followedFolders();
    if (JSON.stringify(folders) !== this.foldersKey) {
      this.foldersKey = JSON.stringify(folders);
      this.listings = new Listings();
      this.watched.clear();
    }
    for (const folder of folders) {
      // The uploader no longer knows what became of an older session, and would take it for a new one.
      const writtenSinceMs = Math.max(folder.sinceMs, Date.now() - FORGET_MS);
      for (const dir of this.listings.projectDirs(folder)) {
        for (const transcript of this.listings.transcriptsIn(dir, writtenSinceMs)) {
          if (!this.watched.has(transcript)) this.watched.set(transcript, { sinceMs: folder.sinceMs });
        }
        yield;
      }
    }
  }

  private look(transcript: string, watched: Watched): void {
    const files = filesOfSession(transcript, () => {}).flatMap((path) => {
      const stats = attempt(() => statSync(path, { throwIfNoEntry: false }));
      return stats?.isFile() ? { path, stamp: stampOf(stats), writtenAtMs: stats.mtimeMs } : [];
    });
    if (files[0]?.path !== transcript) return void this.watched.delete(transcript);
    const stamps = files.map(({ stamp }) => stamp).join();
    if (stamps === watched.stamps) return;
    const writtenAtMs = Math.max(...files.map((file) => file.writtenAtMs));
    if (!watched.sessionId) {
      const { sessionId, timestamp } = attempt(() => headOf(transcript)) ?? {};
      watched.sessionId = timestamp && sessionId;
      watched.beganEarlier = Date.parse(timestamp ?? "") < watched.sinceMs;
    }
    if (watched.sessionId && !watched.beganEarlier) {
      const session = readSession(watched.sessionId);
      const stretch = openStretchOf(session);
      const isAfterLastHook = writtenAtMs > (session.hookAtMs ?? Infinity) + LEAD_MS;
      const isOurs = !session.transcript || (stretch ? !stretch.skipped : isAfterLastHook);
      if (isOurs && files.some(({ path, stamp }) => session.cursors[path]?.stamp !== stamp)) leaveNotice(transcript);
    }
    // This comes last, so that a notice that a full disk refused is left by the next scan.
    watched.stamps = stamps;
    watched.writtenAtMs = writtenAtMs;
  }
}
