import type * as z from "zod/mini";
import { isJsonObject, type JsonObject } from "@/lib/model/record";
import { listOf, objectOf } from "@/lib/sources/fields";
import { guardsSchema, handlerSchema, matcherSchema, STRICT_EVENTS, settingsSchema } from "./settings-schema";

const MAX_NAMED = 3;

const TYPE_NAMES = new Map([
  ["string", "a string"],
  ["number", "a number"],
  ["int", "a whole number"],
  ["boolean", "true or false"],
  ["array", "a list"],
]);

/** It never quotes the value, which may be a secret. */
function demandOf(issue: z.core.$ZodIssue): string {
  switch (issue.code) {
    case "invalid_type":
      return `must be ${TYPE_NAMES.get(issue.expected) ?? "an object"}`;
    case "invalid_value":
      return `must be ${issue.values.map((value) => `"${String(value)}"`).join(" or ")}`;
    case "too_small":
      return `must be ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}`;
    case "too_big":
      return `must be at most ${issue.maximum}`;
    default:
      return "is not valid";
  }
}

function problemsIn(schema: z.ZodMiniType, value: unknown, ...within: string[]): string[] {
  const issues = schema.safeParse(value).error?.issues ?? [];
  return issues.map((issue) => `${[...within, ...issue.path].join(".") || "the hook"} ${demandOf(issue)}`);
}

function inWords(problems: string[]): string | undefined {
  const more = problems.length > MAX_NAMED ? [`and ${problems.length - MAX_NAMED} more`] : [];
  return [...problems.slice(0, MAX_NAMED), ...more].join("; ") || undefined;
}

/** Claude Code also refuses a file whose guards stand where it would not run them. */
function misplacedGuards(json: JsonObject): string[] {
  const holdsHooks = (value: unknown) => listOf(value).some((group) => listOf(objectOf(group).hooks).length > 0);
  const strays = STRICT_EVENTS.filter(
    (event) => holdsHooks(json[event]) || holdsHooks(objectOf(json.permissions)[event]),
  );
  return [
    ...strays.map((event) => `${event} must be inside hooks`),
    ...(holdsHooks(json.hooks) ? ["hooks must be an object with a list for each event"] : []),
  ];
}

/** Why Claude Code drops the whole of a user's, project's or local settings file, if it does. */
export function whyFileIsDropped(json: JsonObject): string | undefined {
  return inWords([
    ...problemsIn(settingsSchema, json),
    ...(isJsonObject(json.hooks) ? problemsIn(guardsSchema, json.hooks, "hooks") : []),
    ...misplacedGuards(json),
  ]);
}

/** Why Claude Code skips one hook of a group, if it does. */
export function whyHookIsSkipped(group: JsonObject, handler: JsonObject): string | undefined {
  return inWords([...problemsIn(matcherSchema, group), ...problemsIn(handlerSchema, handler)]);
}
