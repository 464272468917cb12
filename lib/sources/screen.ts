import type { RecordLine } from "@/lib/model/record";
import { toMetadata } from "./metadata";

/** Takes out of a record what must not be sent or stored. It returns the same record if there is nothing. */
export type Screen = (line: RecordLine) => RecordLine;

interface Limits {
  keepsContent: boolean;
  /** Null for records that this very redactor has passed already. */
  redactor: { value<T>(json: T): T } | null;
}

export function createScreen({ keepsContent, redactor }: Limits): Screen {
  return (line) => {
    const allowed = keepsContent ? line : toMetadata(line);
    const payload = redactor ? redactor.value(allowed.payload) : allowed.payload;
    const context = redactor ? redactor.value(line.context) : line.context;
    return payload === line.payload && context === line.context ? line : { ...line, context, payload };
  };
}
