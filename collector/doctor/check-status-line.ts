import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { statusLineInForce } from "@/lib/model/collector-event";
import { INSTALL_STATUS_LINE } from "@/lib/model/plan-limits";
import { objectOf } from "@/lib/sources/fields";
import { wrapStatusLine } from "../install/status-line";
import { binDir } from "../paths";
import { findShell } from "../shell/find-shell";
import { snapshotSettings } from "../snapshot";
import { readJsonFile } from "../snapshot/read-json";
import { type Finding, ok, warn } from "./finding";

/** Without limits or a session, so that it records nothing. */
const SAMPLE = { input: '{"cost":{"total_cost_usd":1}}', shown: "$1.00" };

function checkSegment(): Finding {
  const options = { input: SAMPLE.input, encoding: "utf8", timeout: 20_000 } as const;
  return spawnSync(findShell(), ["-c", wrapStatusLine("")], options).stdout?.trim() === SAMPLE.shown
    ? ok("The status line shows cost and cache, and records the plan limits of a subscription.")
    : warn(`The status line in ${binDir()} is missing, or finds no Node. Run \`${INSTALL_STATUS_LINE}\` again.`);
}

/** Local settings beat the project's and stay out of its repository. */
function howToKeepBoth(path: string, projectDir: string): string {
  const { command } = objectOf(objectOf(readJsonFile(path)).statusLine);
  const statusLine = { type: "command", command: wrapStatusLine(String(command)) };
  return `To keep both, put this in ${join(projectDir, ".claude", "settings.local.json")}: "statusLine": ${JSON.stringify(statusLine)}`;
}

/** The status line is optional, so only one that was asked for and does not run is a warning. */
export function checkStatusLine(): Finding {
  const { files, projectDir } = snapshotSettings(process.cwd());
  const inForce = statusLineInForce(files);
  if (inForce?.statusLine === "hookscope") return checkSegment();
  const isWanted = files.some((file) => file.statusLine === "hookscope");
  const lacking = "so plan limits are not recorded";
  if (inForce?.layer === "managed") {
    return (isWanted ? warn : ok)(`${inForce.path} sets the status line, ${lacking}. Only its owner can change that.`);
  }
  if (!inForce || !isWanted) return ok(`Hookscope's is not set up, ${lacking}. \`${INSTALL_STATUS_LINE}\` adds it.`);
  return warn(`${inForce.path} replaces Hookscope's, ${lacking} here. ${howToKeepBoth(inForce.path, projectDir)}`);
}
