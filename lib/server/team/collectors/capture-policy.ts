import { type CapturePolicy, capturePolicySchema } from "@/lib/model/api/collector";
import { patternProblem } from "@/lib/redact";
import type { Db, Queryable } from "@/lib/server/db";
import { badRequest } from "@/lib/server/http/api-error";
import { readSetting } from "@/lib/server/settings";
import { type Change, changeSetting } from "@/lib/server/settings/change-setting";
import type { Viewer } from "../viewer";

const SETTING = "capture";

/** The most that may be stored. One primary-key lookup, so a change holds at once in every process. */
export async function loadCapturePolicy(db: Queryable): Promise<CapturePolicy> {
  return (await readSetting(db, SETTING, capturePolicySchema)) ?? { capture: "full", patterns: [] };
}

function check({ patterns }: CapturePolicy): void {
  for (const [index, pattern] of patterns.entries()) {
    const problem = patternProblem(pattern);
    if (problem) throw badRequest(`Pattern ${index + 1} cannot be used: ${problem}.`);
  }
}

/** A pattern can spell out the very secret that it masks. */
const detail = ({ capture, patterns }: CapturePolicy) => ({ capture, patterns: patterns.length });

export function saveCapturePolicy(db: Db, actor: Viewer, change: Change<CapturePolicy>): Promise<CapturePolicy> {
  return changeSetting(db, actor, { key: SETTING, load: loadCapturePolicy, check, detail }, change);
}
