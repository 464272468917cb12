import type { RecordLine } from "@/lib/model/record";
import { toMetadata } from "./metadata";

/** Takes out of a record what must not be sent or stored. It returns the same record if there is nothing. */
export type Screen = (line: RecordLine) => RecordLine;

interface Limits {
  keepsContent: boolean;
  redactor: { value<T>(json: T): T };
}

export function createScreen({ keepsContent, redactor }: Limits): Screen {
  return (line) => {
    const allowed = keepsContent ? line : toMetadata(line);
    const payload = redactor.value(allowed.payload);
    const context = redactor.value(line.context);
    return payload === line.payload && context === line.context ? line : { ...line, context, payload };
  };
}
