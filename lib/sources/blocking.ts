import type { Denial, FactText, StatementOf } from "@/lib/model/fact";
import { DENIALS, findMarker, REFUSALS, unwrapped } from "@/lib/model/markers";
import { asBody } from "./excerpt";

/** A hook that exits 2 is named in brackets before its message. */
const NAMED_HOOK = /^(?:PreToolUse:\S+ hook error: )?\[(.{1,2000}?)\]: /s;
const NAMED_PLUGINS = /^Permission to use \S+ denied by plugins? ([^:\n]{1,1000})/;

/** Claude Code names every plugin that the call passed through, its own among them. */
function pluginsIn(reason: string): string | undefined {
  const names = NAMED_PLUGINS.exec(reason)?.[1]?.split(", ") ?? [];
  const added = names.filter((name) => !name.startsWith("cc-plugin-"));
  return (added.length > 0 ? added : names).join(" or ") || undefined;
}

/** A block's reason, and the hook that it names. */
export function reasonText(reason: string): FactText | undefined {
  const text = asBody(unwrapped(reason));
  const hook = text?.body && (NAMED_HOOK.exec(text.body)?.[1] ?? pluginsIn(text.body));
  return hook ? { ...text, hook } : text;
}

export function denialInMessage(message: string): Denial | undefined {
  const marker = findMarker(DENIALS, unwrapped(message));
  if (!marker) return undefined;
  const { by, sample, outage, late, event } = marker;
  return { by, basis: "message", marker: sample, outage, late, event };
}

/** What a call that got past the permission check can still be refused with. */
export function lateDenialIn(message: string): Denial | undefined {
  const denial = denialInMessage(message);
  return denial?.late && denial;
}

export function refusalInMessage(message: string): StatementOf<"refusal"> | undefined {
  const text = unwrapped(message);
  const marker = findMarker(REFUSALS, text);
  if (!marker) return undefined;
  const [reason = ""] = text.replace(marker.pattern, "").split("\n\nOriginal prompt: ");
  const { blocked, by, event, sample } = marker;
  return { kind: "refusal", blocked, by, event, marker: sample, text: reasonText(reason) };
}
