import { createRedactor, type Redactor } from "@/lib/redact";
import type { Db } from "@/lib/server/db";
import { loadCapturePolicy, type Sender } from "@/lib/server/team";
import { createSanitizer, type Sanitizer } from "@/lib/sources/sanitize";

let latest: { patterns: string; redactor: Redactor } | undefined;

function redactorFor(patterns: string[]): Redactor {
  const key = JSON.stringify(patterns);
  if (latest?.patterns !== key) latest = { patterns: key, redactor: createRedactor(patterns) };
  return latest.redactor;
}

/**
 * Every record passes this, whatever its sender says it has done. A shared service token proves no identity, so it
 * may add figures but no content.
 */
export async function loadSanitizer(db: Db, sender: Pick<Sender, "selfReported">): Promise<Sanitizer> {
  const { capture, patterns } = await loadCapturePolicy(db);
  return createSanitizer({ keepsContent: capture === "full" && !sender.selfReported, redactor: redactorFor(patterns) });
}
