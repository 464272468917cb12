import type { RecordLine } from "@/lib/model/record";
import { withLineCounts } from "./edit-result";
import { toMetadata } from "./metadata";

/** Takes out of a record what must not be sent or stored. It returns the same record if there is nothing. */
export type Sanitizer = (line: RecordLine) => RecordLine;

interface Limits {
  keepsContent: boolean;
  redactor: { value<T>(json: T): T };
}

/** Whether a hook event was cut to the metadata level. No record says so, but cutting it again changes nothing. */
export function isMetadataOnly(line: RecordLine): boolean {
  // Claude Code sends this with every event, so a whole one need not be compared.
  if (line.payload.transcript_path !== undefined) return false;
  return JSON.stringify(withLineCounts(toMetadata(line).payload, line.payload)) === JSON.stringify(line.payload);
}

export function createSanitizer({ keepsContent, redactor }: Limits): Sanitizer {
  return (line) => {
    const allowed = keepsContent ? line : toMetadata(line);
    const payload = withLineCounts(redactor.value(allowed.payload), line.payload);
    const context = redactor.value(line.context);
    return payload === line.payload && context === line.context ? line : { ...line, context, payload };
  };
}
