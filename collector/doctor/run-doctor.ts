import { styleText } from "node:util";
import { messageOf } from "@/lib/common/errors";
import { checkPrivacy, checkServer, checkSpool } from "./check-delivery";
import { checkDatabase } from "./check-health";
import { checkHook, checkSettings, checkUploader } from "./check-hook";
import { checkRows } from "./check-rows";
import { checkService } from "./check-service";
import { checkFollower, checkSessions } from "./check-sessions";
import { checkStatusLine } from "./check-status-line";
import { checkTelemetry } from "./check-telemetry";
import { type Finding, fail } from "./finding";

type Check = () => Finding | Finding[] | Promise<Finding | Finding[]>;

/** In the order that an event travels. */
const CHECKS: Record<string, Check> = {
  Settings: checkSettings,
  Hook: checkHook,
  Sessions: checkSessions,
  Follower: checkFollower,
  Spool: checkSpool,
  Uploader: checkUploader,
  Rows: checkRows,
  Privacy: checkPrivacy,
  Service: checkService,
  Server: checkServer,
  Database: checkDatabase,
  Telemetry: checkTelemetry,
  Statusline: checkStatusLine,
};

const COLOURS = { ok: "green", warn: "yellow", fail: "red" } as const;

async function findingsOf(check: Check): Promise<Finding[]> {
  try {
    return [await check()].flat();
  } catch (error) {
    return [fail(messageOf(error))];
  }
}

/** Prints a line for each link. True if none is broken. */
export async function runDoctor(): Promise<boolean> {
  let isHealthy = true;
  for (const [name, check] of Object.entries(CHECKS)) {
    for (const { level, text } of await findingsOf(check)) {
      const label = level.padEnd(5);
      const isColoured = process.stdout.isTTY && process.stdout.hasColors();
      console.log(`${isColoured ? styleText(COLOURS[level], label) : label} ${name.padEnd(10)} ${text}`);
      if (level === "fail") isHealthy = false;
    }
  }
  return isHealthy;
}
