import { firstOf, sumOf } from "@/lib/common/lists";
import type { AskedBy } from "@/lib/model/block";
import type { AnalysedCall } from "./match";
import { covers, type Suggestion, suggestRules } from "./suggest";

/** One input, and how people answered the prompts for it. */
export interface Answered {
  call: AnalysedCall;
  askedBy?: AskedBy | null;
  approved: number;
  denied: number;
}

const MAX_FAVOURITES = 3;

const OVERRULED: Record<AskedBy, string> = {
  rule: "An ask rule raises this prompt, and comes before any allow rule. Narrow or remove that rule instead.",
  hook: "A hook asks for this prompt, and no allow rule changes that. Change the hook instead.",
};

/**
 * Rules for all the inputs that were approved, else for those that can have one, else for the most repeated of these.
 * None may allow what someone refused.
 */
export function suggestForHistory(history: readonly Answered[]): Suggestion & { covers: number } {
  const approved = history
    .filter((input) => input.approved > 0 && !input.askedBy)
    .sort((a, b) => b.approved - a.approved);
  const refused = history.filter((input) => input.denied > 0);
  const times = (inputs: Answered[]) => sumOf(inputs, (input) => input.approved);
  const suggest = (inputs: Answered[]): Suggestion => {
    const suggestion = suggestRules(inputs.map(({ call }) => call));
    const overrules =
      suggestion.rules.length > 0 && refused.some(({ call }) => covers(suggestion.rules, call) !== false);
    return overrules ? { rules: [], note: "People have also refused it, so it should keep asking." } : suggestion;
  };
  if (history.length > 0 && times(approved) < 2) {
    const askedBy = history.find((input) => input.askedBy)?.askedBy;
    return { rules: [], note: askedBy ? OVERRULED[askedBy] : "Not approved often enough to need a rule.", covers: 0 };
  }

  const eligible = approved.filter((input) => suggest([input]).rules.length > 0);
  const favourites = eligible.filter((input) => input.approved > 1).slice(0, MAX_FAVOURITES);
  const best = firstOf([approved, eligible, favourites], (inputs) => {
    const suggestion = suggest(inputs);
    return times(inputs) > 1 && suggestion.rules.length > 0 ? suggestion : undefined;
  });
  if (!best) return { ...suggest(approved), covers: 0 };
  return { ...best, covers: times(approved.filter(({ call }) => covers(best.rules, call))) };
}
