import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { attempt } from "@/lib/common/errors";
import { WINDOW_MS } from "@/lib/model/plan-limits";
import type { JsonObject } from "@/lib/model/record";
import { nameOf, objectOf, textOf } from "@/lib/sources/fields";
import { rateLimitsOf } from "@/lib/sources/rate-limits";
import { lastLimitsDir } from "../paths";
import { spoolRecord } from "../spool/spool-record";

/** By then every window that a session reported has reset. */
function forgetOldSessions(): void {
  for (const name of readdirSync(lastLimitsDir())) {
    const file = join(lastLimitsDir(), name);
    if (statSync(file).mtimeMs < Date.now() - WINDOW_MS.seven_day) rmSync(file, { force: true });
  }
}

/** Leaves the plan limits for the uploader, if they differ from the last that this session reported. */
export function recordLimits(input: JsonObject): void {
  const sessionId = nameOf(input.session_id);
  const limits = rateLimitsOf(input.rate_limits);
  if (!sessionId || Object.keys(limits).length === 0) return;
  const file = join(lastLimitsDir(), `${sessionId.replace(/[^\w-]/g, "_")}.json`);
  const last = attempt(() => readFileSync(file, "utf8"));
  // A window that drops out at its reset is no news of the other, whose figure is as old as before.
  const isKnown = ([window, limit]: [string, unknown]) => last?.includes(`"${window}":${JSON.stringify(limit)}`);
  if (Object.entries(limits).every(isKnown)) return;

  const projectDir = textOf(objectOf(input.workspace).project_dir);
  const payload = { type: "limits", session_id: sessionId, project_dir: projectDir, rate_limits: limits } as const;
  spoolRecord(payload, new Date(), textOf(input.cwd));
  mkdirSync(lastLimitsDir(), { recursive: true, mode: 0o700 });
  writeFileSync(file, JSON.stringify(limits), { mode: 0o600 });
  if (last === undefined) forgetOldSessions();
}
