import { existsSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { attempt } from "@/lib/common/errors";
import { type Connection, readTeamConnection } from "./destination";
import { readJson, writeJson } from "./files";
import { bundleFile, PLUGIN_CONNECTION } from "./own-files";
import { choseLocalFile, connectionFile, policyFile } from "./paths";
import { readHistory } from "./routing/history";

export const isSameConnection = (a: Connection | null | undefined, b: Connection | null) =>
  a !== undefined && a?.url === b?.url && a?.token === b?.token;

/** Saves a team's connection, or with null forgets it. The history keeps whom the machine recorded for until now. */
export function saveConnection(connection: Connection | null): void {
  readHistory();
  const previous = attempt(readTeamConnection);
  if (previous === undefined || previous?.url !== connection?.url) rmSync(policyFile(), { force: true });
  const sinceMs = isSameConnection(previous, connection) ? previous?.sinceMs : Date.now();
  if (connection) writeJson(connectionFile(), { ...connection, sinceMs });
  else rmSync(connectionFile(), { force: true });
  readHistory();
}

/** Saved in the home, so that every copy of the collector agrees on the server. A person's own choice wins. */
export function adoptPluginConnection(): void {
  const offered = readJson<Connection>(join(dirname(bundleFile()), PLUGIN_CONNECTION));
  if (!offered || existsSync(choseLocalFile())) return;
  const saved = readTeamConnection();
  const isCurrent = isSameConnection(saved, offered) && saved?.allowHttp === offered.allowHttp;
  if (!saved || (saved.isFromPlugin && !isCurrent)) saveConnection({ ...offered, isFromPlugin: true });
}
