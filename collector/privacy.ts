import { realpathSync } from "node:fs";
import { attempt } from "@/lib/common/errors";
import { memoise } from "@/lib/common/memoise";
import { createRedactor } from "@/lib/redact";
import { createSanitizer, type Sanitizer } from "@/lib/sources/sanitize";
import type { PrivacySettings } from "./config";
import { isWithin } from "./files";
import { shortHash } from "./identity";
import type { Policy } from "./policy";

export interface Privacy {
  /** Changes whenever other records, or more of them, would be sent. */
  key: string;
  hasExclusions: boolean;
  excludes(folder: string | undefined): boolean;
  /** The record as it may leave the machine. */
  protect: Sanitizer;
}

const withRealPath = (path: string) => [path, attempt(() => realpathSync.native(path)) ?? path];

function excluder(folders: string[]): Privacy["excludes"] {
  const parents = folders.flatMap(withRealPath);
  return memoise(
    (folder) => !!folder && withRealPath(folder).some((path) => parents.some((parent) => isWithin(parent, path))),
  );
}

/** Compiling patterns takes far longer than a batch. */
const sanitizers = new Map<string, Sanitizer>();

/** All of a person's settings and a server's policy at once. Throws on a pattern that cannot be used. */
export function strictestOf(settings: PrivacySettings[], policy: Policy | undefined): Privacy {
  const limits = policy ? [...settings, policy] : settings;
  const keepsContent = limits.every(({ capture }) => capture === "full");
  const patterns = [...new Set(limits.flatMap((limit) => limit.patterns))];
  const folders = [...new Set(settings.flatMap(({ exclude }) => exclude))];
  const key = shortHash(JSON.stringify([keepsContent, patterns, folders]));
  const protect = sanitizers.get(key) ?? createSanitizer({ keepsContent, redactor: createRedactor(patterns) });
  sanitizers.set(key, protect);
  return { key, hasExclusions: folders.length > 0, excludes: excluder(folders), protect };
}
