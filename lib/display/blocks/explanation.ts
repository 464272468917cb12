import type { Block } from "@/lib/model/api/blocks";
import { MOD_EVENTS } from "@/lib/model/hook-event-names";
import { RULE_SOURCES } from "./labels";

const ELSEWHERE = "a flag, a skill, an SDK host or a device policy";

const isByMod = ({ event }: Block): boolean => MOD_EVENTS.includes(event ?? "");
const countOf = ({ candidates }: Block): number => new Set(candidates?.map(({ text }) => text)).size;

function modExplanation(block: Block): string {
  const lead = `A mod, which is a plugin's in-process guard, refused it on ${block.event}.`;
  if (block.hook?.includes(" or ")) return `${lead} Claude Code names these plugins, and not which one refused.`;
  if (block.hook) return `${lead} Claude Code names the plugin.`;
  if (block.contentExpired) return `${lead} Any record of its name has expired.`;
  return `${lead} Claude Code does not say which.${countOf(block) > 0 ? " These installed plugins have one:" : ""}`;
}

/** What is known of the hook behind a block, and on what evidence. */
function hookExplanation(block: Block): string {
  if (isByMod(block)) return modExplanation(block);
  const { hook, candidates, reason, evidence, contentExpired } = block;
  const count = countOf(block);
  if (count > 0 && !hook) {
    return `Claude Code does not name the hook, and the hooks in the settings files do not account for all that may have run. It may come from ${ELSEWHERE}, or be listed here:`;
  }
  if (count > 1) return `Claude Code does not name the hook. It was one of these ${count} hooks:`;
  if (count === 1) {
    const isNamed = reason?.includes("]: ") || evidence.some(({ source }) => source === "collector");
    return isNamed
      ? "The record names this hook:"
      : `Of the hooks in the session's settings files, only this one fits. One from ${ELSEWHERE} would look the same.`;
  }
  if (contentExpired) return "The name of the hook has expired.";
  return candidates
    ? `No hook in the session's settings files fits. It may come from a mod, ${ELSEWHERE}.`
    : `The session's settings were not recorded${hook ? "" : ", so the hook cannot be named"}.`;
}

function ruleExplanation({ layer, candidates, rule, contentExpired }: Block): string {
  const source = layer && `Claude Code says that the rule came from ${RULE_SOURCES.get(layer) ?? layer}.`;
  const count = candidates?.length ?? 0;
  if (count > 1) return `${count} rules fit, and each alone denies it:`;
  if (count === 1) return "The rule was found by matching against the session's settings:";
  if (contentExpired) return `${source ?? ""} The name of the rule has expired.`.trim();
  const why = candidates
    ? "No rule in the session's settings files fits. It may come from a flag, a skill, an SDK host or a device policy."
    : `The session's settings were not recorded${rule ? "" : ", so the rule cannot be named"}.`;
  return [source, why].filter(Boolean).join(" ");
}

/** What can be said beyond the list of candidates, or in place of it. */
export function explanation(block: Block): string | null {
  if (block.by === "rule") return ruleExplanation(block);
  if (block.by === "hook") return hookExplanation(block);
  if (!block.candidates?.length) return null;
  return block.by === "unknown" ? "These deny rules fit the call:" : "An ask rule made it need approval:";
}

/** How to find out which hook it was, where that is open. */
export function howToName(block: Block): string | null {
  if (block.by !== "hook" || !block.readable || block.contentExpired) return null;
  if (isByMod(block)) {
    const isKnown = block.hook !== null && !block.hook.includes(" or ");
    return isKnown
      ? null
      : "To find it, search your plugins for the reason's text, those of --plugin-dir too. A mod's hooks.json lists modules.";
  }
  if (block.hook !== null && countOf(block) <= 1) return null;
  return (
    "To narrow it down, search the hooks' scripts for the reason's text. The next block names its hook if that exits 2, " +
    "or if its command starts with ~/.hookscope/bin/hookscope wrap --"
  );
}
