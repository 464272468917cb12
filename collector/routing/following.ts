import { attempt } from "@/lib/common/errors";
import { readJson, writeJson } from "../files";
import { followingFile } from "../paths";

/** What the person has agreed to about sessions that run no hook. Each consent has its time, and holds from then on. */
export interface Following {
  isOff?: boolean;
  /** When it was last switched on again. */
  onSinceMs?: number;
  /** The one team's server and person that may have followed sessions. */
  team?: { recipient: string; sinceMs: number } | undefined;
  /** Beside those that Hookscope is installed in, each with the time when it was added. */
  folders: Record<string, number>;
  /** Folders that were offered and refused. */
  declined: string[];
}

const DEFAULTS: Following = { folders: {}, declined: [] };

/** A damaged file may have said no. */
export const readFollowing = (): Following =>
  attempt(() => ({ ...DEFAULTS, ...readJson<Following>(followingFile()) })) ?? { ...DEFAULTS, isOff: true };

export function changeFollowing(edit: (before: Following) => Partial<Following>): void {
  const before = readFollowing();
  writeJson(followingFile(), { ...before, ...edit(before) });
}
