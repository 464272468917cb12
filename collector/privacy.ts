import { realpathSync } from "node:fs";
import { isAbsolute, relative, sep } from "node:path";
import { attempt } from "@/lib/common/errors";
import { createRedactor } from "@/lib/redact";
import { createScreen, type Screen } from "@/lib/sources/screen";
import { readConfig } from "./config";
import { shortHash } from "./identity";
import { readPolicy } from "./policy";

/** The stricter of the person's settings and the server's policy. */
export interface Privacy {
  /** Changes whenever other records, or more of them, would be sent. */
  key: string;
  excludes(folder: string | undefined): boolean;
  /** The record as it may leave the machine. */
  protect: Screen;
}

const withRealPath = (path: string) => [path, attempt(() => realpathSync.native(path)) ?? path];

function isWithin(parent: string, path: string): boolean {
  const rest = relative(parent, path);
  return rest.split(sep)[0] !== ".." && !isAbsolute(rest);
}

function excluder(folders: string[]): Privacy["excludes"] {
  const parents = folders.flatMap(withRealPath);
  let last = { folder: "", isExcluded: false };
  return (folder) => {
    if (!folder || parents.length === 0) return false;
    if (folder !== last.folder) {
      const isExcluded = withRealPath(folder).some((path) => parents.some((parent) => isWithin(parent, path)));
      last = { folder, isExcluded };
    }
    return last.isExcluded;
  };
}

let cached: Privacy | undefined;

export function readPrivacy(): Privacy {
  const config = readConfig();
  const policy = readPolicy();
  const isFull = config.capture === "full" && (policy?.capture ?? "full") === "full";
  const patterns = [...config.patterns, ...(policy?.patterns ?? [])];
  const key = shortHash(JSON.stringify([isFull, patterns, config.exclude]));
  if (cached?.key === key) return cached;

  const protect = createScreen({ keepsContent: isFull, redactor: createRedactor(patterns) });
  cached = { key, excludes: excluder(config.exclude), protect };
  return cached;
}
