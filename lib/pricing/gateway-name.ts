import { canonicalName } from "./canonical-name";

/** Gateways put any path of providers and routes before a model's id. Databricks and SAP join theirs with dashes. */
const ROUTE =
  /^(?:.*\/)?(?:(?:anthropic|openrouter|litellm|aws|amazon|bedrock|google|vertex(?:-?ai)?|azure(?:-ai)?|databricks)(?::|--?))*/;
/** The variants that leave the price as it is. */
const VARIANT = /(?::(?:beta|thinking|nitro|floor|latest)|-thinking|-\d{4}-\d\d-\d\d)$/;
const VERSION_FIRST = /^claude-(\d+(?:-\d)?)-([a-z]+)$/;
const FAMILY_FIRST = /^claude-([a-z]+)-(\d+(?:-\d)?)$/;

/** The names that a gateway's id may stand for, such as `claude-opus-4-6` for `anthropic/claude-4.6-opus-20260205`. */
export function namesBehind(gatewayId: string): string[] {
  const bare = gatewayId.toLowerCase().replaceAll("_", "-").replace(ROUTE, "").replace(VARIANT, "");
  const name = canonicalName(bare.replace(/(?<=\d)\.(?=\d)/g, "-"));
  return [name, name.replace(VERSION_FIRST, "claude-$2-$1"), name.replace(FAMILY_FIRST, "claude-$2-$1")];
}
