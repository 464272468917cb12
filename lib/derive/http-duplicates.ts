import { pairCopies } from "@/lib/model/double-install";
import type { Fact } from "@/lib/model/fact";
import { HTTP_HOOK_ID } from "@/lib/model/record";

const cameByHttp = (fact: Fact): boolean => fact.source === "hook" && fact.recordId.startsWith(HTTP_HOOK_ID);

function reportOf(fact: Fact) {
  const { recordId: _id, at, place: _place, text: _text, ...content } = fact;
  return { fact, via: cameByHttp(fact) ? "http" : "collector", atMs: at, contentHash: JSON.stringify(content) };
}

/** An `http` hook passes no uploader, so its copies are found here. The collector's stay, as they say more. */
export function withoutHttpDuplicates(facts: readonly Fact[]): readonly Fact[] {
  const posted = facts.filter(cameByHttp);
  const collected = posted.length > 0 ? facts.filter((fact) => fact.source === "hook" && !cameByHttp(fact)) : [];
  if (collected.length === 0) return facts;
  const copies = new Set(
    Array.from(pairCopies(collected.map(reportOf), posted.map(reportOf)).keys(), ({ fact }) => fact),
  );
  return facts.filter((fact) => !copies.has(fact));
}
