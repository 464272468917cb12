import fs from "node:fs";
import path from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { packagePath } from "@/lib/server/package-root";

/** A path in the folder that holds what each released version stored. */
export const fixturePath = (...parts: string[]) => packagePath("e2e", "stored-data", "versions", ...parts);

export const FILES = {
  backup: "backup.gz",
  tables: "tables.json.gz",
  home: "home.json.gz",
  records: "records.json.gz",
  expected: "expected.json",
};

export function readFixtureJson(version: string, name: string) {
  const bytes = fs.readFileSync(fixturePath(version, name));
  return JSON.parse((name.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString());
}

export function writeFixtureJson(folder: string, name: string, value: unknown): void {
  const bytes = name.endsWith(".gz") ? gzipSync(JSON.stringify(value)) : `${JSON.stringify(value, null, 1)}\n`;
  fs.writeFileSync(path.join(folder, name), bytes);
}
