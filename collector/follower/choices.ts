import { basename, join } from "node:path";
import { readDestination } from "../destination";
import { pastedPath } from "../install/shell-path";
import { changeFollowing, readFollowing } from "../routing/following";
import { noteRecordingIn } from "../routing/history";
import { RoutingRule } from "../routing/rule";
import { type FollowLevel, whyIdle } from "./describe";
import { findFolders, holdsSessions, realPathOf, thisHost } from "./find-folders";
import { COWORK_FOLDER, knownFolders } from "./followed-folders";

export function setFollowLevel(level: FollowLevel): void {
  const destination = readDestination();
  if (level === "team" && destination.kind !== "team") {
    throw new Error("This machine is not connected to a team. Run `hookscope install --url …` first.");
  }
  const { served, sendsFollowedToTeam } = new RoutingRule(destination);
  const optIn = { recipient: served[0] ?? "", sinceMs: Date.now() };
  changeFollowing(({ isOff, onSinceMs, team }) => ({
    isOff: level === "off",
    onSinceMs: isOff ? Date.now() : onSinceMs,
    team: level !== "team" ? undefined : sendsFollowedToTeam ? team : optIn,
  }));
}

const isKnown = (path: string) => knownFolders().some((known) => realPathOf(known.path) === realPathOf(path));

export function addFolder(given: string): void {
  if (knownFolders().length === 0) throw new Error("Hookscope is not installed. Run `hookscope install` first.");
  const path = [given, join(given, COWORK_FOLDER)].find(holdsSessions);
  if (!path) {
    throw new Error(
      `${given} is neither a CLAUDE_CONFIG_DIR, which has a folder "projects", nor Cowork's ${COWORK_FOLDER}.`,
    );
  }
  if (isKnown(path)) return;
  noteRecordingIn(path);
  changeFollowing(({ folders }) => ({ folders: { ...folders, [path]: Date.now() } }));
}

export function removeFolder(path: string): void {
  const { [path]: sinceMs, ...folders } = readFollowing().folders;
  if (sinceMs === undefined)
    throw new Error(`${path} was not added with follow-folder. \`hookscope config\` shows the list.`);
  changeFollowing(({ declined }) => ({ folders, declined: [...declined, path] }));
}

/** After an uninstall. Once the last has gone, no consent is left for a later install to inherit. */
export function withdrawConsent(configDir: string): void {
  const { folders: before, team } = readFollowing();
  if (!team && Object.keys(before).length === 0) return;
  const { [configDir]: _, ...folders } = before;
  changeFollowing(() => (knownFolders().length > 0 ? { folders } : { folders: {}, team: undefined }));
}

/** Folders with transcripts that are not followed, and that the person has not refused. */
export function foldersToOffer(): string[] {
  const { isOff, declined } = readFollowing();
  return isOff ? [] : findFolders(thisHost()).filter((path) => !isKnown(path) && !declined.includes(path));
}

const nameOf = (path: string) =>
  `${basename(path) === COWORK_FOLDER ? "Cowork" : "Another Claude Code profile"} keeps sessions in ${path}.`;

export const describeOffer = (path: string) =>
  `${nameOf(path)} To record its new ones, run \`hookscope config follow-folder ${pastedPath(path)}\`.`;

/** For the end of an install. It asks in a terminal, and otherwise only says how. */
export async function offerFolders(): Promise<void> {
  const idle = whyIdle();
  if (idle) return console.log(idle);
  for (const path of foldersToOffer()) {
    if (!process.stdin.isTTY || !process.stdout.isTTY) {
      console.log(describeOffer(path));
      continue;
    }
    const { confirm, isCancel } = await import("@clack/prompts");
    const answer = await confirm({ message: `${nameOf(path)} Record its new ones too?`, initialValue: false });
    if (isCancel(answer)) return;
    if (answer) addFolder(path);
    else changeFollowing(({ declined }) => ({ declined: [...declined, path] }));
  }
}
