import { rmSync } from "node:fs";
import { attempt } from "@/lib/common/errors";
import { isSameConnection, saveConnection } from "../change-connection";
import { type Connection, type Destination, localDestination, readTeamConnection } from "../destination";
import { writePrivate } from "../files";
import { offerFolders } from "../follower/choices";
import { choseLocalFile, claudeConfigDir, claudeSettingsFile } from "../paths";
import { type Policy, savePolicy } from "../policy";
import { isUninstalled, noteAddedTo, noteInstalled, noteRecordingIn } from "../routing/history";
import { describeSwitch } from "../service/install-service";
import { hasService } from "../service/settings";
import { findShell } from "../shell/find-shell";
import { describeOthersWaiting, mayOwnOthersWaiting, spoolStatus } from "../spool/status";
import { sanitizeUnreadable } from "../spool/unreadable";
import { sendHeartbeat } from "../transport/heartbeat";
import { SendError } from "../transport/http";
import { adviceFor } from "../transport/retry";
import { emptyInbox, whileUploaderPaused } from "../uploader/pause-uploader";
import { startUploader } from "../uploader/wake";
import { askConnection, type ConnectionOptions } from "./ask-connection";
import { commandFile, copyCollector } from "./bin-folder";
import { clientVersion, isOlder, OLDEST_CLIENT } from "./client-version";
import { SettingsEdit, syncAllTelemetry } from "./edit-settings";
import { findOurHooks, guardEntries, isGuard, settingsEntries } from "./hook-entries";
import { readInstalls } from "./installs";
import { hasOurStatusLine } from "./status-line";
import { ENDPOINT } from "./telemetry";

/** A choice that is left out stays as the last install made it. */
export interface InstallOptions extends ConnectionOptions {
  local?: boolean;
  guard?: boolean;
  telemetry?: boolean;
  statusline?: boolean;
  /** The plugin records the events, so no hook for that is registered. */
  plugin?: boolean;
}

/** A new token that is refused stops the install. A server that is away does not: events will wait for it. */
async function greet(destination: Destination, isNewToken: boolean): Promise<Policy | SendError> {
  // What is in the inbox now is not the new server's to count.
  const status = isNewToken ? { backlog: 0, dropped: 0, setAside: 0 } : spoolStatus(destination);
  try {
    return await sendHeartbeat(destination.connection, status);
  } catch (error) {
    if (!(error instanceof SendError)) throw error;
    if (!isNewToken || !error.isTokenRefused) return error;
    throw new Error(`The token was refused: ${error.message}. Nothing was changed.`);
  }
}

/** Turning the guard, telemetry or the status line on or off says nothing about which hooks record events. */
function onlyAdjusts({ guard, telemetry, statusline, url, token }: InstallOptions): boolean {
  return (guard ?? telemetry ?? statusline) !== undefined && (url ?? token) === undefined;
}

function keepChoice({ local, url }: InstallOptions): void {
  if (local) writePrivate(choseLocalFile(), "");
  else if (url) rmSync(choseLocalFile(), { force: true });
}

function planHooks(options: InstallOptions, client: string | undefined): { edit: SettingsEdit; hasGuard: boolean } {
  const edit = new SettingsEdit(claudeSettingsFile());
  const hasGuard = options.guard ?? findOurHooks(edit.file.json).some(({ hook }) => isGuard(hook));
  edit.install.usesPlugin = options.plugin ?? (onlyAdjusts(options) ? edit.install.usesPlugin : undefined);
  edit.install.wantsTelemetry = options.telemetry ?? edit.install.wantsTelemetry;
  edit.setHooks([...(edit.install.usesPlugin ? [] : settingsEntries(client)), ...(hasGuard ? guardEntries() : [])]);
  edit.setStatusLine(options.statusline);
  return { edit, hasGuard };
}

function noteOnWaiting(error: SendError, { kind }: Destination): string {
  const waits = `For now ${error.message}, so events wait on this machine`;
  if (kind === "local") return `${waits} until ${hasService() ? "it is" : "you run `hookscope start`"}.`;
  return error.isTokenRefused ? `${waits}. ${adviceFor(error, false)}` : `${waits} until it answers.`;
}

function notesOn(destination: Destination, greeting: Policy | SendError): string[] {
  const isAway = greeting instanceof SendError;
  const person = !isAway && greeting.person ? ` as ${greeting.person}` : "";
  const server = destination.kind === "team" ? destination.connection?.url + person : "the local server";
  const when = isAway ? "answers" : "is upgraded";
  return [
    `New sessions go to ${server}. Earlier ones are sent only by \`hookscope import\`.`,
    isAway && noteOnWaiting(greeting, destination),
    ...describeOthersWaiting(destination),
    mayOwnOthersWaiting(destination) && `If this token is the same person's, they are sent once the server ${when}.`,
  ].filter((note) => note !== false);
}

/** Registers the collector in the user's Claude Code settings, and prints what it did. */
export async function runInstall(options: InstallOptions): Promise<void> {
  const client = clientVersion();
  // A machine that cannot run the hooks, or settings that cannot be edited, are refused before anything is touched.
  findShell();
  const settingsPath = planHooks(options, client).edit.file.path;
  const previous = attempt(readTeamConnection);
  const offered = await askConnection(options);
  const connection: Connection | null = options.local ? null : (offered ?? readTeamConnection());
  const destination: Destination = connection ? { kind: "team", connection } : localDestination();
  const isChange = !isSameConnection(previous, connection) || isUninstalled();
  const installs = Object.keys(readInstalls());
  const isAnotherDir = installs.length > 0 && !installs.includes(settingsPath);
  const greeting = await greet(destination, offered !== null);

  await whileUploaderPaused(async (lease) => {
    if (isChange || isAnotherDir) await emptyInbox(lease);
    if (isAnotherDir) noteAddedTo(claudeConfigDir());
    noteRecordingIn(claudeConfigDir());
    saveConnection(connection);
    keepChoice(options);
    noteInstalled();
    if (!(greeting instanceof SendError)) savePolicy(greeting);
    sanitizeUnreadable();
    copyCollector();
  });
  const { edit, hasGuard } = planHooks(options, client);
  const endpoint = edit.install.addedEnv[ENDPOINT];
  const obstacle = edit.syncTelemetry(destination);
  const backup = edit.save();

  const lines = [
    `Hookscope is ${edit.file.hasChanged ? "installed" : "up to date"} in ${edit.file.path}.`,
    backup && `The file as it was is in ${backup}.`,
    previous && previous.url !== connection?.url && `This machine no longer sends to ${previous.url}.`,
    ...notesOn(destination, greeting),
    Boolean(previous) !== Boolean(connection) && describeSwitch(),
    obstacle ? `Telemetry is left off: ${obstacle}.` : "Telemetry is on, without content, for exact token counts.",
    endpoint &&
      endpoint !== edit.install.addedEnv[ENDPOINT] &&
      `Restart running Claude Code sessions, whose telemetry still goes to ${endpoint}.`,
    isOlder(client, OLDEST_CLIENT) && `You have Claude Code ${client}. Update it: these hooks need ${OLDEST_CLIENT}.`,
    hasGuard && "The switch guard is on.",
    hasOurStatusLine(edit.file.json) && "The status line is on, after any of your own.",
    ...syncAllTelemetry(destination),
    connection && `Here the \`hookscope\` command is ${commandFile()}.`,
  ];
  console.log(lines.filter(Boolean).join("\n"));
  if (spoolStatus(destination).backlog > 0 || mayOwnOthersWaiting(destination)) startUploader();
  await offerFolders();
}
