// From platform.claude.com/docs/en/build-with-claude/refusals-and-fallback/pricing.
const BILLED = new Set(["bio", "frontier_llm", "reasoning_extraction"]);
const FREE = new Set(["cyber", "cryptanalysis", "general_harms", null]);

/** Whether a refusal before any output is billed. Undefined for a category that is missing or new. */
export function isRefusalBilled(category: string | null | undefined): boolean | undefined {
  if (category === undefined) return undefined;
  if (FREE.has(category)) return false;
  return category !== null && BILLED.has(category) ? true : undefined;
}
