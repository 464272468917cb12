import { accessSync, constants, existsSync } from "node:fs";
import { counted } from "@/lib/common/wording";
import { readPrivacySettings } from "../config";
import { readDestination } from "../destination";
import { logFile } from "../log";
import { inboxDir } from "../paths";
import { readPolicy, savePolicy } from "../policy";
import { strictestOf } from "../privacy";
import { describeBlocked, describeOthersWaiting, isSpoolFull, lossesOf, spoolStatus } from "../spool/status";
import { sendHeartbeat } from "../transport/heartbeat";
import { SendError } from "../transport/http";
import { adviceFor } from "../transport/retry";
import { sendBatch } from "../transport/send-batch";
import { type Finding, fail, ok, warn } from "./finding";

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
