import { isLoopback } from "@/lib/common/loopback";
import { objectOf } from "@/lib/sources/fields";
import { readConfig } from "../config";
import type { Destination } from "../destination";
import { DEFAULT_PORT } from "../paths";
import { readPolicy } from "../policy";
import { defaultPlaces, settingsPaths } from "../snapshot/places";
import { readJsonFile } from "../snapshot/read-json";
import { commandFile } from "./bin-folder";
import type { JsonText } from "./json-text";
import { cmdPath, shellPath } from "./shell-path";

export const ENDPOINT = "OTEL_EXPORTER_OTLP_LOGS_ENDPOINT";
export const SWITCH = "CLAUDE_CODE_ENABLE_TELEMETRY";
export const HELPER = "otelHeadersHelper";

export const logsEndpoint = (url: string | undefined) => `${url ?? `http://127.0.0.1:${DEFAULT_PORT}`}/v1/logs`;

/** Logs carry every request's tokens. No content option is set, and the token comes from the helper. */
const exportTo = (endpoint: string) => ({
  [SWITCH]: "1",
  OTEL_LOGS_EXPORTER: "otlp",
  OTEL_EXPORTER_OTLP_LOGS_PROTOCOL: "http/protobuf",
  [ENDPOINT]: endpoint,
});

/** Tells the helper the pid of the Claude Code that asks. */
export const CALLER = "HOOKSCOPE_CALLER";

/** Unlike a hook, it is run by the system's own shell, which on Windows is cmd. */
export const helperCommand = (platform = process.platform, file = commandFile(platform)) =>
  `${platform === "win32" ? cmdPath(file) : `${CALLER}=$PPID ${shellPath(file, platform)}`} otel-headers`;

export const hasOurHelper = (json: JsonText) =>
  /[\\/]bin[\\/]hookscope(?:'|\.cmd") otel-headers$/.test(String(json.get([HELPER])));

/** Telemetry goes straight to the server, past the uploader's filters. */
export function privacyObstacle(): string | null {
  const { exclude, capture, patterns } = readConfig();
  if (exclude.length > 0) return "a folder is excluded, and telemetry does not say which folder it is from";
  if (capture === "metadata" || readPolicy()?.capture === "metadata") return "only metadata may leave this machine";
  return patterns.length > 0 ? "your redaction patterns could not be applied to it" : null;
}

function managedSettings() {
  const places = defaultPlaces();
  const managed = settingsPaths(places.homeDir, places).filter(({ layer }) => layer === "managed");
  return managed.map(({ path }) => objectOf(readJsonFile(path)));
}

function isTelemetryChoice(name: string, value: unknown): boolean {
  if (name === SWITCH) return value !== "1";
  return (
    /^OTEL_(EXPORTER_.*(ENDPOINT|HEADERS|PROTOCOL)$|LOG_|(LOGS|METRICS|TRACES)_EXPORTER$|SDK_DISABLED$)/.test(name) &&
    value !== ""
  );
}

/** Where Claude Code takes its settings and variables from. */
const settingSources = (json: JsonText) => [objectOf(json.get([])), ...managedSettings(), { env: process.env }];

/** Despite its name, the variable takes the session id off logs too. */
export const hidesSessionId = (json: JsonText): boolean =>
  settingSources(json).some(({ env }) =>
    /^(false|0|no|off)$/i.test(String(objectOf(env).OTEL_METRICS_INCLUDE_SESSION_ID)),
  );

/** `ours` is what an earlier install added; a shell inside Claude Code inherits some of it. */
export function foreignSetting(json: JsonText, ours: Record<string, string>): string | undefined {
  const sources = settingSources(json);
  if (sources.some((source, index) => HELPER in source && !(index === 0 && hasOurHelper(json)))) return HELPER;
  const variables = sources.flatMap((source) => Object.entries(objectOf(source.env)));
  return variables.find(([name, value]) => ours[name] !== value && isTelemetryChoice(name, value))?.[0];
}

/** What an install added, told from the file when the record of it is lost. */
export function assumedEnv(json: JsonText): Record<string, string> {
  return hasOurHelper(json) ? exportTo(String(json.get(["env", ENDPOINT]))) : {};
}

export function removeTelemetry(json: JsonText, ours: Record<string, string>): void {
  if (hasOurHelper(json)) json.remove([HELPER]);
  // Someone who pointed the export elsewhere has made it theirs.
  const endpoint = json.get(["env", ENDPOINT]);
  if (endpoint !== undefined && endpoint !== ours[ENDPOINT]) return;
  for (const [name, value] of Object.entries(ours)) if (json.get(["env", name]) === value) json.remove(["env", name]);
}

export interface TelemetryOutcome {
  addedEnv: Record<string, string>;
  /** Why the export is not set up. */
  obstacle: string | null;
}

/** Sets up the export, unless privacy forbids it or the person has a destination already. */
export function setTelemetry(
  json: JsonText,
  ours: Record<string, string>,
  { connection }: Destination,
): TelemetryOutcome {
  const foreign = foreignSetting(json, ours);
  const obstacle = foreign ? `you have telemetry settings of your own (${foreign})` : privacyObstacle();
  // A stopped local server is likeliest to return where it was.
  const previous = ours[ENDPOINT] && isLoopback(new URL(ours[ENDPOINT])) ? ours[ENDPOINT] : undefined;
  const endpoint = connection ? logsEndpoint(connection.url) : (previous ?? logsEndpoint(undefined));
  const isCurrent = json.get([HELPER]) === helperCommand() && json.get(["env", ENDPOINT]) === endpoint;
  if (!obstacle && isCurrent) return { addedEnv: ours, obstacle };

  removeTelemetry(json, ours);
  if (obstacle) return { addedEnv: {}, obstacle };
  const added = Object.entries(exportTo(endpoint)).filter(([name]) => json.get(["env", name]) === undefined);
  for (const [name, value] of added) json.append(["env"], name, value);
  json.append([], HELPER, helperCommand());
  return { addedEnv: Object.fromEntries(added), obstacle };
}
