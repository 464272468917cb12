import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { attempt } from "@/lib/common/errors";
import { agentIdOf } from "../transcripts/agent-meta";
import { type FollowedFolder, layoutsOf } from "./followed-folders";

/** Some file systems date a change no closer than this, so a folder can change again and keep its time. */
const COARSEST_TICK_MS = 2000;

export const changedAtMs = (path: string) => attempt(() => statSync(path, { throwIfNoEntry: false }))?.mtimeMs ?? 0;

/** Finds transcripts at the cost of one `stat` for each folder that has not changed, however many files it holds. */
export class Listings {
  private readonly listedAtMs = new Map<string, number>();
  private readonly subfolders = new Map<string, string[]>();

  /** Undefined if the folder is as it was last time, or has not changed since `sinceMs`. */
  private namesIfChanged(dir: string, key: string, sinceMs = 0): string[] | undefined {
    const atMs = changedAtMs(dir);
    if (atMs < sinceMs - COARSEST_TICK_MS || atMs === this.listedAtMs.get(key)) return undefined;
    if (Math.abs(Date.now() - atMs) > COARSEST_TICK_MS) this.listedAtMs.set(key, atMs);
    return attempt(() => readdirSync(dir)) ?? [];
  }

  private *below(dir: string, [step, ...rest]: string[]): Generator<string> {
    if (!step) return yield dir;
    if (!step.endsWith("*")) return yield* this.below(join(dir, step), rest);
    const key = join(dir, step);
    const names = this.namesIfChanged(dir, key)?.filter((name) => name.startsWith(step.slice(0, -1)));
    const found = names?.map((name) => join(dir, name)) ?? this.subfolders.get(key) ?? [];
    this.subfolders.set(key, found);
    if (rest.length === 0) yield* found;
    else for (const path of found) yield* this.below(path, rest);
  }

  *projectDirs({ path }: FollowedFolder): Generator<string> {
    for (const layout of layoutsOf(path)) yield* this.below(path, layout);
  }

  /** Sessions' transcripts that were written to since `sinceMs`, if the folder has gained or lost a file. */
  *transcriptsIn(dir: string, sinceMs: number): Generator<string> {
    for (const name of this.namesIfChanged(dir, dir, sinceMs) ?? []) {
      // Older clients kept a subagent's file beside its session's.
      if (!name.endsWith(".jsonl") || agentIdOf(name)) continue;
      const path = join(dir, name);
      if (changedAtMs(path) >= sinceMs - COARSEST_TICK_MS) yield path;
    }
  }
}
