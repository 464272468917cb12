import { basename, dirname } from "node:path";
import { isWithin } from "../files";
import { installedAtMs, readInstalls } from "../install/installs";
import { readFollowing } from "../routing/following";

/** Claude Desktop keeps a CLAUDE_CONFIG_DIR for each of Cowork's local tasks below a folder of this name. */
export const COWORK_FOLDER = "local-agent-mode-sessions";

const IN_PROFILE = ["projects", "*"];
const IN_TASK = ["local_*", ".claude", ...IN_PROFILE];

/** A CLAUDE_CONFIG_DIR or Cowork's folder. Sessions that begin there from `sinceMs` on are followed. */
export interface FollowedFolder {
  path: string;
  sinceMs: number;
}

/** The ways from a followed folder down to those that hold transcripts. A name that ends in `*` is a prefix. */
export const layoutsOf = (path: string): string[][] =>
  basename(path) === COWORK_FOLDER
    ? [
        ["*", "*", ...IN_TASK],
        ["*", "*", "agent", ...IN_TASK],
      ]
    : [IN_PROFILE];

export const configDirOf = (transcript: string) => dirname(dirname(dirname(transcript)));

export const installedFolders = (): FollowedFolder[] =>
  Object.keys(readInstalls()).map((file) => ({ path: dirname(file), sinceMs: installedAtMs(file) ?? Date.now() }));

/** Whether or not following is switched on. There are none while Hookscope is not installed. */
export function knownFolders(): FollowedFolder[] {
  const installed = installedFolders();
  if (installed.length === 0) return [];
  const { folders } = readFollowing();
  const added = Object.entries(folders).map(([path, sinceMs]) => ({ path, sinceMs }));
  return [...added, ...installed.filter(({ path }) => !(path in folders))];
}

export function followedFolders(): FollowedFolder[] {
  const { isOff, onSinceMs = 0 } = readFollowing();
  return isOff ? [] : knownFolders().map(({ path, sinceMs }) => ({ path, sinceMs: Math.max(sinceMs, onSinceMs) }));
}

/** Infinity for a transcript outside the known folders. */
export const knownSinceMs = (transcript: string): number =>
  Math.min(...knownFolders().flatMap(({ path, sinceMs }) => (isWithin(path, transcript) ? sinceMs : [])));
