import { accessSync, constants, existsSync } from "node:fs";
import { counted } from "@/lib/common/wording";
import { NO_SESSION_ID_ADVICE } from "@/lib/model/prompt-session";
import { readPrivacySettings } from "../config";
import { readDestination } from "../destination";
import { readInstalls } from "../install/installs";
import { SettingsFile } from "../install/settings-file";
import {
  ENDPOINT,
  foreignSetting,
  hasOurHelper,
  hidesSessionId,
  logsEndpoint,
  privacyObstacle,
} from "../install/telemetry";
import { logFile } from "../log";
import { claudeSettingsFile, inboxDir } from "../paths";
import { readPolicy, savePolicy } from "../policy";
import { strictestOf } from "../privacy";
import { describeBlocked, describeOthersWaiting, isSpoolFull, lossesOf, spoolStatus } from "../spool/status";
import { sendHeartbeat } from "../transport/heartbeat";
import { SendError } from "../transport/http";
import { adviceFor } from "../transport/retry";
import { sendBatch } from "../transport/send-batch";
import { type Finding, fail, ok, REINSTALL, warn } from "./finding";

export function checkPrivacy(): Finding {
  strictestOf([readPrivacySettings()], readPolicy());
  return ok("Redaction is on. `hookscope config` shows what leaves this machine.");
}

function checkBacklog(backlog: number): Finding {
  if (isSpoolFull()) {
    return fail(
      "The spool is full, so new events are dropped. Run `hookscope flush`, or raise `hookscope config spool-limit`.",
    );
  }
  if (backlog === 0) return ok("Nothing is waiting.");
  return warn(`Holding ${counted(backlog, "record")}. Run \`hookscope flush\`; ${logFile()} says why they wait.`);
}

export function checkSpool(): Finding[] {
  if (existsSync(inboxDir())) accessSync(inboxDir(), constants.R_OK | constants.W_OK);
  const destination = readDestination();
  const status = spoolStatus(destination);
  const blocked = describeBlocked(destination);
  const notes = [...lossesOf(status), ...describeOthersWaiting(destination)];
  return [checkBacklog(status.backlog), ...(blocked ? [fail(blocked)] : []), ...notes.map(warn)];
}

export async function checkServer(): Promise<Finding> {
  const destination = readDestination();
  const { kind, connection } = destination;
  try {
    const policy = await sendHeartbeat(connection, spoolStatus(destination));
    savePolicy(policy);
    // A proxy can pass the heartbeat and refuse the route that records take.
    await sendBatch(connection, []);
    return ok(`${connection?.url} accepts this collector's token${policy.person ? `, as ${policy.person}` : ""}.`);
  } catch (error) {
    if (!(error instanceof SendError)) throw error;
    return fail(`Nothing can be sent: ${error.message}. ${adviceFor(error, kind === "local")}`);
  }
}

export function checkTelemetry(): Finding {
  const { path, json } = new SettingsFile(claudeSettingsFile());
  const obstacle = privacyObstacle();
  if (!hasOurHelper(json)) {
    return ok(`Not set up by Hookscope${obstacle ? `: ${obstacle}` : ""}. Token counts come from transcripts.`);
  }
  if (obstacle) return warn(`Claude Code still exports telemetry, although ${obstacle}. ${REINSTALL}`);
  const foreign = foreignSetting(json, readInstalls()[path]?.addedEnv ?? {});
  if (foreign) return warn(`The export gets no token, since ${foreign} could send it elsewhere. ${REINSTALL}`);
  const endpoint = json.get(["env", ENDPOINT]);
  const { connection } = readDestination();
  if (connection && endpoint !== logsEndpoint(connection.url)) {
    return warn(`Claude Code exports to ${endpoint}, but the server is at ${connection.url}. ${REINSTALL}`);
  }
  if (hidesSessionId(json)) {
    return warn(`Telemetry has no session id, so only what belongs to a prompt is recorded. ${NO_SESSION_ID_ADVICE}`);
  }
  return ok(`Claude Code exports to ${endpoint}.`);
}
