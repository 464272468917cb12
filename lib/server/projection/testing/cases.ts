import fs from "node:fs";
import path from "node:path";
import type { RecordLine } from "@/lib/model/record";
import { packagePath } from "@/lib/server/package-root";
import { logRecordsOf } from "@/lib/sources/otlp/logs";
import { transcript } from "./recordings";

/** The records of a folder in e2e/cases, which holds small inputs that were once read wrong. */
export function caseRecords(name: string): RecordLine[] {
  const folder = packagePath("e2e", "cases", name);
  return fs.readdirSync(folder, { recursive: true, encoding: "utf8" }).flatMap((file) => {
    if (file.endsWith(".jsonl")) return transcript(path.join(folder, file));
    return file === "otlp.json" ? [...logRecordsOf(JSON.parse(fs.readFileSync(path.join(folder, file), "utf8")))] : [];
  });
}
