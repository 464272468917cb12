import type { RecordLine } from "@/lib/model/record";
import { withLineCounts } from "./edit-result";
import { toMetadata } from "./metadata";

/** Takes out of a record what must not be sent or stored. It returns the same record if there is nothing. */
export type Sanitizer = (line: RecordLine) => RecordLine;

interface Limits {
  keepsContent: boolean;
  redactor: { value<T>(json: T): T };
}

export function createSanitizer({ keepsContent, redactor }: Limits): Sanitizer {
  return (line) => {
    const allowed = keepsContent ? line : toMetadata(line);
    const payload = withLineCounts(redactor.value(allowed.payload), line.payload);
    const context = redactor.value(line.context);
    return payload === line.payload && context === line.context ? line : { ...line, context, payload };
  };
}
