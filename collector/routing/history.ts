import { statSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { attempt } from "@/lib/common/errors";
import { patternProblem } from "@/lib/redact";
import { NO_LIMITS, type PrivacySettings, readPrivacySettings } from "../config";
import { type Connection, readTeamConnection } from "../destination";
import { isWithin, readJson, writeJson } from "../files";
import { configFile, connectionFile, historyFile } from "../paths";
import { readPolicy } from "../policy";
import { describeRecipient, idOfRecipient, LOCAL, type Recipient } from "./recipients";

/** A stretch of time with one connection and one set of privacy settings. It lasts until the next begins. */
export interface Period {
  fromMs: number;
  /** Null while Hookscope was uninstalled. */
  recipient: string | null;
  privacy: PrivacySettings;
  /** Values of CLAUDE_CONFIG_DIR that Hookscope was not installed in, while it may have been in others. */
  removedFrom?: string[];
}

/** Periods are only ever added, so a place in the list names one for good. */
export interface History {
  periods: Period[];
  recipients: Record<string, Recipient>;
}

/** What happened before anything was set up may go to the local server, since that keeps it on the machine. */
const BEGINNING: Period = { fromMs: 0, recipient: LOCAL, privacy: NO_LIMITS };

export const latestOf = ({ periods }: History): Period => periods.at(-1) ?? BEGINNING;

const changedAtMs = (file: string) => Math.floor(statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? Date.now());

function begin(history: History, fromMs: number, change: Partial<Period>): void {
  const latest = latestOf(history);
  // A copied file can bear any time, and the clock may have been set back since the last change.
  history.periods.push({ ...latest, ...change, fromMs: Math.min(Date.now(), Math.max(fromMs, latest.fromMs)) });
}

function noteConnection(history: History, connection: Connection | null): void {
  const { recipient } = latestOf(history);
  if (!connection) {
    if (recipient !== null && recipient !== LOCAL) begin(history, Date.now(), { recipient: LOCAL });
    return;
  }
  const id = idOfRecipient(connection, history.recipients);
  history.recipients[id] = { ...history.recipients[id], ...describeRecipient(connection, attempt(readPolicy)) };
  if (id !== recipient) begin(history, connection.sinceMs ?? changedAtMs(connectionFile()), { recipient: id });
}

/**
 * The connections and privacy settings that this machine has had. A change of either file, by whomever, is added here.
 * A damaged file changes nothing: whatever would send by it fails on it.
 */
export function readHistory(): History {
  const saved = readJson<History>(historyFile());
  const history = structuredClone(saved) ?? { periods: [BEGINNING], recipients: {} };
  attempt(() => noteConnection(history, readTeamConnection()));
  const privacy = attempt(readPrivacySettings);
  const hasChanged = privacy && !isDeepStrictEqual(privacy, latestOf(history).privacy);
  if (hasChanged && !privacy.patterns.some(patternProblem)) begin(history, changedAtMs(configFile()), { privacy });
  // On a full disk, the next reader comes to the same result.
  const isNews = saved ? !isDeepStrictEqual(history, saved) : history.periods.length > 1;
  if (isNews) attempt(() => writeJson(historyFile(), history));
  return history;
}

export const isUninstalled = () => latestOf(readHistory()).recipient === null;

function change(fromMs: number, changeOf: (latest: Period) => Partial<Period> | false): void {
  const history = readHistory();
  const changed = changeOf(latestOf(history));
  if (!changed) return;
  begin(history, fromMs, changed);
  writeJson(historyFile(), history);
}

/** Without a team's connection, no file tells whether the machine records for the local server or for nobody. */
export const noteInstalled = () => change(Date.now(), ({ recipient }) => recipient === null && { recipient: LOCAL });
export const noteUninstalled = () => change(Date.now(), ({ recipient }) => recipient !== null && { recipient: null });

export function noteRemovedFrom(configDir: string): void {
  change(Date.now(), ({ removedFrom = [] }) => ({ removedFrom: [...new Set([...removedFrom, configDir])] }));
}

/** The machine has been connected for other values of CLAUDE_CONFIG_DIR, but has recorded nothing in this one so far. */
export function noteAddedTo(configDir: string): void {
  const history = readHistory();
  for (const period of history.periods.slice(1)) period.removedFrom = [...new Set(period.removedFrom).add(configDir)];
  writeJson(historyFile(), history);
}

/** `path` is a CLAUDE_CONFIG_DIR, or a transcript in one. */
export function noteRecordingIn(path: string, fromMs = Date.now()): void {
  change(fromMs, ({ removedFrom = [] }) => {
    const others = removedFrom.filter((dir) => !isWithin(dir, path));
    return others.length < removedFrom.length && { removedFrom: others };
  });
}
