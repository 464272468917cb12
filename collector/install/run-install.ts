import { rmSync } from "node:fs";
import { attempt } from "@/lib/common/errors";
import { counted } from "@/lib/common/wording";
import type { CollectorPolicy } from "@/lib/model/api/collector";
import { type Connection, type Destination, localDestination, readDestination } from "../destination";
import { writeJson } from "../files";
import { binDir, claudeSettingsFile, connectionFile, policyFile } from "../paths";
import { savePolicy } from "../policy";
import { listOutbox, measure } from "../spool/outbox";
import { spoolStatus } from "../spool/status";
import { sendHeartbeat } from "../transport/heartbeat";
import { SendError } from "../transport/http";
import { betweenShifts } from "../uploader/between-shifts";
import { startUploader } from "../uploader/wake";
import { askConnection, type ConnectionOptions } from "./ask-connection";
import { copyCollector, launcherIn } from "./bin-folder";
import { clientVersion, isOlder, OLDEST_CLIENT } from "./client-version";
import { SettingsEdit, syncAllTelemetry } from "./edit-settings";
import { findOurHooks, guardEntries, isGuard, settingsEntries } from "./hook-entries";

/** A choice that is left out stays as the last install made it. */
export interface InstallOptions extends ConnectionOptions {
  guard?: boolean;
  telemetry?: boolean;
  /** The plugin records the events, so no hook for that is registered. */
  plugin?: boolean;
}

/** A refused token stops the install. A server that is away does not: events will wait for it. */
async function greet({ kind, connection }: Destination): Promise<CollectorPolicy | SendError> {
  try {
    return await sendHeartbeat(connection, spoolStatus(kind));
  } catch (error) {
    if (!(error instanceof SendError)) throw error;
    if (kind === "local" || !error.isTokenRefused) return error;
    throw new Error(`The token was refused: ${error.message}. Nothing was changed.`);
  }
}

function teamConnection(): Connection | null {
  const saved = attempt(readDestination);
  return saved?.kind === "team" ? saved.connection : null;
}

/** Turning the guard or telemetry on or off says nothing about where events go, or which hooks record them. */
function onlyAdjusts({ guard, telemetry, url, token }: InstallOptions): boolean {
  return (guard ?? telemetry) !== undefined && (url ?? token) === undefined;
}

function saveConnection(connection: Connection | null): void {
  const previous = teamConnection();
  const isSameServer = previous?.url === connection?.url;
  if (!isSameServer) rmSync(policyFile(), { force: true });
  if (connection)
    writeJson(connectionFile(), { ...connection, sinceMs: isSameServer ? previous?.sinceMs : Date.now() });
  else rmSync(connectionFile(), { force: true });
}

function planHooks(options: InstallOptions, client: string | undefined): { edit: SettingsEdit; hasGuard: boolean } {
  const edit = new SettingsEdit(claudeSettingsFile());
  const hasGuard = options.guard ?? findOurHooks(edit.file.json).some(({ hook }) => isGuard(hook));
  edit.install.usesPlugin = options.plugin ?? (onlyAdjusts(options) ? edit.install.usesPlugin : undefined);
  edit.install.wantsTelemetry = options.telemetry ?? edit.install.wantsTelemetry;
  edit.setHooks([...(edit.install.usesPlugin ? [] : settingsEntries(client)), ...(hasGuard ? guardEntries() : [])]);
  return { edit, hasGuard };
}

function notesOn({ kind, connection }: Destination, greeting: CollectorPolicy | SendError): string[] {
  const server = kind === "team" ? connection?.url : "the local server";
  const other = kind === "team" ? "local" : "team";
  const leftBehind = measure(listOutbox(other)).records;
  const waitsFor = kind === "team" ? "it answers" : "you run `hookscope start`";
  return [
    `New sessions go to ${server}. Earlier ones are sent only by \`hookscope import\`.`,
    greeting instanceof SendError && `For now ${greeting.message}, so events wait on this machine until ${waitsFor}.`,
    leftBehind > 0 &&
      `Kept ${counted(leftBehind, "unsent record")} for the ${other} server, until you connect to it again.`,
  ].filter((note) => note !== false);
}

/** Registers the collector in the user's Claude Code settings, and prints what it did. */
export async function runInstall(options: InstallOptions): Promise<void> {
  const client = clientVersion();
  // Settings that cannot be edited are refused before anything else is touched.
  planHooks(options, client);
  const previous = teamConnection();
  const connection = onlyAdjusts(options) ? previous : await askConnection(options);
  const destination: Destination = connection ? { kind: "team", connection } : localDestination();
  const greeting = await greet(destination);

  await betweenShifts(destination, () => {
    copyCollector();
    saveConnection(connection);
    if (!(greeting instanceof SendError)) savePolicy(greeting);
  });
  const { edit, hasGuard } = planHooks(options, client);
  const obstacle = edit.syncTelemetry(destination);
  const backup = edit.save();

  const lines = [
    `Hookscope is ${edit.file.hasChanged ? "installed" : "up to date"} in ${edit.file.path}.`,
    backup && `The file as it was is in ${backup}.`,
    previous && !connection && `This machine no longer sends to ${previous.url}.`,
    ...notesOn(destination, greeting),
    obstacle ? `Telemetry is left off: ${obstacle}.` : "Telemetry is on, without content, for exact token counts.",
    isOlder(client, OLDEST_CLIENT) && `You have Claude Code ${client}. Update it: these hooks need ${OLDEST_CLIENT}.`,
    hasGuard && "The switch guard is on.",
    ...syncAllTelemetry(destination),
    connection && `Here the \`hookscope\` command is ${launcherIn(binDir())}.`,
  ];
  console.log(lines.filter(Boolean).join("\n"));
  if (spoolStatus(destination.kind).backlog > 0) startUploader();
}
