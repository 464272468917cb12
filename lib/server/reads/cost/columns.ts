import type { CostRow } from "@/lib/model/api/cost";
import type { RequestRow, SwitchRow } from "@/lib/model/api/cost-rows";
import { TOKEN_KINDS, type Tokens } from "@/lib/model/usage";
import type { CsvColumns } from "@/lib/server/http/csv";
import { fields, MOMENT_COLUMNS } from "../csv-columns";

const tokenColumns = <Row>(tokensOf: (row: Row) => Tokens): CsvColumns<Row> =>
  Object.fromEntries(TOKEN_KINDS.map((kind) => [`${kind}Tokens`, (row: Row) => tokensOf(row)[kind]]));

export const COST_COLUMNS: CsvColumns<CostRow> = {
  ...fields<CostRow>("key", "name", "costUsd", "cacheWriteUsd", "avoidableUsd", "requests"),
  ...tokenColumns((row: CostRow) => row.tokens),
  ...fields<CostRow>("unpricedTokens", "project", "billedUsd", "subscriptionUsd", "unknownBillingUsd"),
};

export const SWITCH_COLUMNS: CsvColumns<SwitchRow> = {
  ...MOMENT_COLUMNS,
  ...fields<SwitchRow>("kind", "from", "to", "requested", "source", "outcome", "blockedBy"),
  ...fields<SwitchRow>("contextTokens", "warm", "ttl", "idleSeconds", "pricing", "roundTrip"),
  ...fields<SwitchRow>("counted", "estimatedUsd", "writtenTokens", "actualUsd", "extraUsd", "team", "repricedUsd"),
};

export const REQUEST_COLUMNS: CsvColumns<RequestRow> = {
  ...MOMENT_COLUMNS,
  ...fields<RequestRow>("model", "thread", "subagent", "fast"),
  ...tokenColumns((row: RequestRow) => row.usage),
  ...fields<RequestRow>("costUsd", "cause", "inferred", "clientCause"),
  cacheWriteUsd: (row) => row.usd,
  ...fields<RequestRow>("estimatedUsd", "rewrittenTokens", "avoidableUsd", "caveat", "team", "billing"),
  requests: (row) => (row.thread === "unitemised" ? 0 : 1),
};
