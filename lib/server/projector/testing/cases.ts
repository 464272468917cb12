import fs from "node:fs";
import type { RecordLine } from "@/lib/model/record";
import { packagePath } from "@/lib/server/package-root";
import { transcript } from "./recordings";

/** The records of a folder in e2e/cases, which holds small transcripts that were once read wrong. */
export function caseRecords(name: string): RecordLine[] {
  const folder = packagePath("e2e", "cases", name);
  return fs.readdirSync(folder).flatMap((file) => transcript(`${folder}/${file}`));
}
