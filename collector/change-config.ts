import { existsSync } from "node:fs";
import { createRedactor } from "@/lib/redact";
import { type Config, readConfig, writeConfig } from "./config";
import { readDestination } from "./destination";
import { followLevel, NO_FOLLOWER, whyIdle } from "./follower/describe";
import { knownFolders } from "./follower/followed-folders";
import { isFollowerRunning } from "./follower/presence";
import { syncAllTelemetry } from "./install/edit-settings";
import { readPolicy } from "./policy";
import { readHistory } from "./routing/history";
import { sanitizeUnreadable } from "./spool/unreadable";

const describeFolder = (path: string) => (existsSync(path) ? path : `${path} (no such folder)`);

export function printConfig(): void {
  const { capture, exclude, patterns, spoolLimitMib } = readConfig();
  const policy = readPolicy();
  const { kind, connection } = readDestination();
  const rows: [string, string[]][] = [
    ["server", [kind === "team" ? `${connection?.url}` : "local"]],
    ["capture", [policy?.capture === "metadata" ? "metadata (the most that the server allows)" : capture]],
    ["exclude", exclude.map(describeFolder)],
    ["redact", ["built-in patterns", ...patterns, ...(policy?.patterns ?? []).map((text) => `${text} (the server's)`)]],
    ["follow", [followLevel(), ...knownFolders().map(({ path }) => describeFolder(path))]],
    ["spool-limit", [`${spoolLimitMib} MiB`]],
  ];
  for (const [name, values] of rows) console.log(name.padEnd(13) + (values.join(`\n${" ".repeat(13)}`) || "none"));
}

/** After a change of what is followed, which has no effect without a follower. */
export function printFollowing(): void {
  printConfig();
  if (!whyIdle() && !isFollowerRunning()) console.log(NO_FOLLOWER);
}

/** A running uploader reads the settings before each batch, so they also apply to what is already waiting. */
export function changeConfig(edit: (config: Config) => Partial<Config>): void {
  const before = readConfig();
  const config = { ...before, ...edit(before) };
  // Throws on a pattern that cannot be used.
  createRedactor(config.patterns);
  // The history has to have the settings that end here, and those that begin.
  readHistory();
  writeConfig(config);
  readHistory();
  sanitizeUnreadable();
  printConfig();
  for (const note of syncAllTelemetry(readDestination())) console.log(note);
}
