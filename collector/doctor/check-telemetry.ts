import { spawnSync } from "node:child_process";
import { NO_SESSION_ID_ADVICE } from "@/lib/model/prompt-session";
import { objectOf, parseObject, textOf } from "@/lib/sources/fields";
import { type Connection, readDestination } from "../destination";
import { readInstalls } from "../install/installs";
import type { JsonText } from "../install/json-text";
import { SettingsFile } from "../install/settings-file";
import {
  ENDPOINT,
  foreignSetting,
  HELPER,
  hasOurHelper,
  hidesSessionId,
  logsEndpoint,
  privacyObstacle,
  SWITCH,
} from "../install/telemetry";
import { claudeSettingsFile } from "../paths";
import { callServer, SendError } from "../transport/http";
import { type Finding, fail, ok, REINSTALL, warn } from "./finding";

const TIMEOUT_MS = 15_000;

/** Sends an empty export with the token that Claude Code would give. A server that is away is another check's news. */
async function refusalOf(connection: Connection, authorization = ""): Promise<string | undefined> {
  const headers = { authorization, "content-type": "application/json" };
  try {
    await callServer(connection, { path: "/v1/logs", body: "{}", headers, timeoutMs: TIMEOUT_MS });
    return undefined;
  } catch (error) {
    if (!(error instanceof SendError)) throw error;
    return error.status === null ? undefined : `Exports are refused: ${error.message}.`;
  }
}

/** Runs Hookscope's helper in the system's own shell, as Claude Code does. Undefined if it gives no headers. */
function runHelper(command: string) {
  const { stdout } = spawnSync(command, { shell: true, encoding: "utf8", timeout: TIMEOUT_MS, windowsHide: true });
  return parseObject(stdout ?? "");
}

/** An export to Hookscope's server that the person set up by hand. */
async function checkOwnExport(json: JsonText, connection: Connection): Promise<Finding | undefined> {
  const env = { ...process.env, ...objectOf(json.get(["env"])) };
  const endpoint = env[ENDPOINT] ?? `${textOf(env.OTEL_EXPORTER_OTLP_ENDPOINT)?.replace(/\/$/, "")}/v1/logs`;
  // Only Claude Code may run a helper of the person's own.
  if (env[SWITCH] !== "1" || endpoint !== logsEndpoint(connection.url) || json.get([HELPER])) return undefined;
  const headers = textOf(env.OTEL_EXPORTER_OTLP_LOGS_HEADERS ?? env.OTEL_EXPORTER_OTLP_HEADERS) ?? "";
  const authorization = /(?:^|,)\s*authorization=([^,]*)/i.exec(headers)?.[1]?.replace("%20", " ");
  const refusal = await refusalOf(connection, authorization);
  return refusal
    ? fail(
        `${refusal} Put an ingest token in OTEL_EXPORTER_OTLP_HEADERS, or remove your telemetry settings and run \`hookscope install\`.`,
      )
    : ok(`Claude Code exports to ${endpoint}, by settings of your own.`);
}

export async function checkTelemetry(): Promise<Finding> {
  const { path, json } = new SettingsFile(claudeSettingsFile());
  const obstacle = privacyObstacle();
  const { connection } = readDestination();
  if (!hasOurHelper(json)) {
    const own = connection && (await checkOwnExport(json, connection));
    return own ?? ok(`Not set up by Hookscope${obstacle ? `: ${obstacle}` : ""}. Token counts come from transcripts.`);
  }
  if (obstacle) return warn(`Claude Code still exports telemetry, although ${obstacle}. ${REINSTALL}`);
  const foreign = foreignSetting(json, readInstalls()[path]?.addedEnv ?? {});
  if (foreign)
    return fail(`Exports are refused: they get no token, since ${foreign} could send it elsewhere. ${REINSTALL}`);
  const endpoint = json.get(["env", ENDPOINT]);
  if (connection && endpoint !== logsEndpoint(connection.url)) {
    return fail(`Claude Code exports to ${endpoint}, but the server is at ${connection.url}. ${REINSTALL}`);
  }
  const headers = runHelper(String(json.get([HELPER])));
  if (!headers) return fail(`Exports are refused: the ${HELPER} in ${path} does not run. ${REINSTALL}`);
  const refusal = connection && (await refusalOf(connection, textOf(headers.authorization)));
  if (refusal) return fail(`${refusal} Any proxy has to pass /v1/logs. ${REINSTALL}`);
  if (hidesSessionId(json)) {
    return warn(`Telemetry has no session id, so only what belongs to a prompt is recorded. ${NO_SESSION_ID_ADVICE}`);
  }
  return ok(`Claude Code exports to ${endpoint}.`);
}
