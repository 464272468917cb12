import type { RecordLine } from "@/lib/model/record";
import { createRedactor, fingerprintOf, type Redactor } from "@/lib/redact";
import { loadCapturePolicy, type Sender } from "@/lib/server/auth";
import type { Db } from "@/lib/server/db";
import { toMetadata } from "@/lib/sources/metadata";

let latest: { patterns: string; redactor: Redactor } | undefined;

function redactorFor(patterns: string[]): Redactor {
  const key = JSON.stringify(patterns);
  if (latest?.patterns !== key) latest = { patterns: key, redactor: createRedactor(patterns) };
  return latest.redactor;
}

/** Takes out of a record what must not be stored. It returns the same record if there is nothing. */
export type Screen = (line: RecordLine) => RecordLine;

/**
 * A shared service token proves no identity, so it may add figures but no content. Records that this very redactor
 * has passed, as `redactedBy` tells, are spared a second pass.
 */
export async function loadScreen(db: Db, sender: Pick<Sender, "selfReported">, redactedBy?: string): Promise<Screen> {
  const { capture, patterns } = await loadCapturePolicy(db);
  const redactor = redactedBy && redactedBy === fingerprintOf(patterns) ? null : redactorFor(patterns);
  return (line) => {
    const allowed = capture === "metadata" || sender.selfReported ? toMetadata(line) : line;
    const payload = redactor ? redactor.value(allowed.payload) : allowed.payload;
    return payload === line.payload ? line : { ...line, payload };
  };
}
