import { readFileSync, rmSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { parse } from "jsonc-parser";
import { attempt } from "@/lib/common/errors";
import { isJsonObject, type JsonObject } from "@/lib/model/record";
import { objectOf, textOf } from "@/lib/sources/fields";
import { NO_SERVER, readDestination } from "../destination";
import { namesIn, writePrivate } from "../files";
import { limitNesting } from "../fit-record";
import { log } from "../log";
import { setAsideDir } from "../paths";
import { RoutingRule } from "../routing/rule";
import { readSession } from "../uploader/sessions";

/** Enough to tell what the event was. */
const MAX_KEPT_BYTES = 1024 * 1024;
const MAX_READ_BYTES = 256 * 1024 * 1024;
const SANITIZED = ".json";

interface Unreadable {
  problem: string;
  at: string;
  /** What could be read of it, if the rule lets that be kept. */
  event?: JsonObject | undefined;
}

const unreadableDir = () => join(setAsideDir(), "unreadable");

const readRule = () => new RoutingRule(attempt(readDestination) ?? NO_SERVER);

/** The fields before the cut. The word that was cut goes, because half a secret is not recognised as one. */
function readFields(path: string): JsonObject | undefined {
  if (statSync(path).size > MAX_READ_BYTES) return undefined;
  const text = readFileSync(path).toString("utf8", 0, MAX_KEPT_BYTES);
  const end = text.trimEnd().endsWith("}") ? text.length : Math.max(text.lastIndexOf(" "), text.lastIndexOf('"')) + 1;
  const fields: unknown = parse(text.slice(0, end));
  return isJsonObject(fields) ? fields : undefined;
}

function sanitized({ problem, at, event }: Unreadable, rule: RoutingRule): string {
  const folder = textOf(event?.cwd);
  const sessionId = textOf(event?.session_id ?? objectOf(event?.payload).session_id);
  // Without both, nothing shows that it is from outside the excluded folders.
  const mayKeep = event && ((folder && sessionId) || !rule.hasExclusions);
  const origin = { periods: [rule.periodAt(Date.parse(at))], folder };
  const line = mayKeep && limitNesting({ id: "", at, payload: event });
  const kept = line && rule.protect({ line, ...origin }, readSession(sessionId ?? "").visits);
  return JSON.stringify({ problem, at, event: kept ? kept.payload : undefined } satisfies Unreadable);
}

function replaceFile(path: string, name: string, problem: string, rule: RoutingRule): void {
  const file = { problem, at: statSync(path).mtime.toISOString(), event: attempt(() => readFields(path)) };
  writePrivate(join(unreadableDir(), name + SANITIZED), sanitized(file, rule));
  rmSync(path);
}

/** Replaces a file that holds no whole event by the reason, and by as much of it as could have been sent. */
export function setAsideFile(path: string, problem: string): void {
  replaceFile(path, `${Date.now()}-${basename(path)}`, problem, readRule());
  log(`Set aside ${basename(path)}: ${problem}.`);
}

export const listUnreadable = () => [...namesIn(unreadableDir())];

/** Applies the present settings to what was set aside, also by 0.2.0, which kept such files as they were. */
export function sanitizeUnreadable(): void {
  const names = listUnreadable();
  const rule = names.length > 0 && attempt(readRule);
  if (!rule) return;
  for (const name of names) {
    const path = join(unreadableDir(), name);
    attempt(() => {
      if (!name.endsWith(SANITIZED)) return replaceFile(path, name, "it holds no whole event", rule);
      const before = readFileSync(path, "utf8");
      const after = sanitized(JSON.parse(before), rule);
      if (after !== before) writePrivate(path, after);
    });
  }
}
