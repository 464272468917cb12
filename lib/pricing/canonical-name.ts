const CONTEXT_SUFFIX = /\[\d+[km]\]$/i;
/** An application inference profile's ARN ends in an opaque id, so it never matches. */
const BEDROCK_ID =
  /^(?:arn:[^/]+:(?:inference-profile|foundation-model)\/)?(?:[a-z-]+\.)?anthropic\.(claude-[a-z0-9-]+?)(?:-v\d+(?::\d+)?)?$/;
const VERTEX_ID = /^(claude-[a-z0-9-]+?)(?:-v\d+)?@(?:\d{8}|default|latest)$/;
const CLAUDE_ID = /^(claude-[a-z0-9-]+?)(?:-0)?(?:-\d{8}|-latest)?$/;

/**
 * Takes off what providers add to a model's name: region, date, version and context size.
 * The rest stays whole, because `claude-opus-5` and `claude-opus-5-5` have different prices.
 */
export function canonicalName(modelId: string): string {
  const id = modelId.trim().replace(CONTEXT_SUFFIX, "");
  const lower = id.toLowerCase();
  const bare = BEDROCK_ID.exec(lower)?.[1] ?? VERTEX_ID.exec(lower)?.[1] ?? lower;
  return CLAUDE_ID.exec(bare)?.[1] ?? id;
}

/** A Bedrock inference profile that keeps requests in one part of the world: `us.`, `eu.` and so on, but not `global.`. */
export const isRegional = (modelId: string): boolean =>
  /(?:^|\/)(?!global\.)[a-z-]+\.anthropic\./i.test(modelId.trim());
