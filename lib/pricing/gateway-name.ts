import { canonicalName } from "./canonical-name";

/** The providers and routes that OpenRouter, LiteLLM, Portkey, Vercel, Databricks and SAP put before a model's id. */
const ROUTE =
  /^(?:@?(?:anthropic|openrouter|litellm(?:_proxy)?|vercel(?:_ai_gateway)?|(?:aws[-_]|amazon[-_])?bedrock|converse|invoke|(?:google[-_])?vertex(?:[-_]?ai)?|publishers|models|azure(?:[-_]ai)?|github[-_]copilot|databricks)(?:\/|:|--?))+/;
/** OpenRouter's variants that leave the price as it is. */
const VARIANT = /:(?:beta|thinking|nitro|floor)$/;
const VERSION_FIRST = /^claude-(\d+(?:-\d)?)-([a-z]+)$/;
const FAMILY_FIRST = /^claude-([a-z]+)-(\d+(?:-\d)?)$/;

/** The names that a gateway's id may stand for, such as `claude-opus-4-6` for `anthropic/claude-4.6-opus-20260205`. */
export function namesBehind(gatewayId: string): string[] {
  const bare = gatewayId.toLowerCase().replace(ROUTE, "").replace(VARIANT, "");
  const name = canonicalName(bare.replace(/(?<=\d)\.(?=\d)/g, "-"));
  return [name, name.replace(VERSION_FIRST, "claude-$2-$1"), name.replace(FAMILY_FIRST, "claude-$2-$1")];
}
