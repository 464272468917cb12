import { appendFileSync, mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { attempt } from "@/lib/common/errors";
import type { JsonObject } from "@/lib/model/record";
import { isKnownKind, kindOf } from "@/lib/sources/transcript/row-kinds";
import { unknownKindsFile } from "../paths";

/** A file of some other program could have a new kind in every line. */
const MAX_KINDS = 100;

const noted = new Set<string>();

/** The kinds of row that were read on this machine, and that this version does not know either. */
export function unknownKinds(): string[] {
  const lines = attempt(() => readFileSync(unknownKindsFile(), "utf8"))?.split("\n") ?? [];
  return [...new Set(lines)].filter((name) => name && !isKnownKind(name)).sort();
}

/** Appends, as an import and the uploader can run side by side. Losing a note costs only a line of `doctor`. */
export function noteKind(row: JsonObject): void {
  const kind = kindOf(row);
  if (kind.treatment !== "unknown" || noted.has(kind.name) || noted.size >= MAX_KINDS) return;
  noted.add(kind.name);
  const name = kind.name.replace(/\p{C}/gu, "?");
  const listed = unknownKinds();
  if (listed.includes(name) || listed.length >= MAX_KINDS) return;
  attempt(() => {
    mkdirSync(dirname(unknownKindsFile()), { recursive: true, mode: 0o700 });
    appendFileSync(unknownKindsFile(), `${name}\n`, { mode: 0o600 });
  });
}
