import type { Redactor } from "@/lib/redact";
import type { Db } from "@/lib/server/db";
import { readRecords, transformSession } from "@/lib/server/store";
import { maskVerdictTexts } from "@/lib/server/store/verdicts";
import { withLengthsOf } from "@/lib/sources/lengths";
import { createSanitizer, type Sanitizer } from "@/lib/sources/sanitize";
import { saveVerdicts } from "../save-verdicts";

async function hasMatch(db: Db, sessionId: string, sanitize: Sanitizer): Promise<boolean> {
  for await (const record of readRecords(db, sessionId)) if (sanitize(record) !== record) return true;
  return false;
}

/** Masks all that is stored of a session, and leaves its figures and verdicts as they are. */
export async function maskSession(db: Db, sessionId: string, redactor: Redactor): Promise<void> {
  const sanitize = createSanitizer({ keepsContent: true, redactor });
  const changes = await hasMatch(db, sessionId, sanitize);
  if (changes) await saveVerdicts(db, sessionId);
  // A verdict can quote settings whose own record has expired.
  await maskVerdictTexts(db, sessionId, (text) => redactor.value(text));
  if (changes) await transformSession(db, sessionId, (line) => withLengthsOf(line, sanitize(line)));
}
