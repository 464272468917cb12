import type { Moment, SwitchesQuery, SwitchRow } from "@/lib/model/api/cost-rows";
import type { Page } from "@/lib/model/api/page";
import { toUsd } from "@/lib/model/usage";
import type { PriceBook } from "@/lib/pricing";
import { columns, empty, type Queryable, type RowOf, sql } from "@/lib/server/db";
import type { Viewer } from "@/lib/server/team";
import { loadPriceBook } from "@/lib/server/watch/prices";
import { equalsFilter } from "../filters";
import { listMoments } from "../moments";
import { adjustmentNanos } from "./repriced-estimates";
import { SUBSETS, whereSwitches } from "./switch-subsets";

const STORED = sql`${columns("switches s", "kind", "source", "outcome", "blockedBy", "counted", "roundTrip")},
  ${columns("switches s", "fromModel AS from", "toModel AS to", "fromName", "toName", "requestedModel AS requested")},
  ${columns("switches s", "contextTokens", "warm", "ttl", "idleSeconds", "pricing", "writtenTokens")},
  ${columns("switches s", "estimatedNanos", "actualNanos", "extraNanos")}`;

function describe(book: PriceBook, stored: RowOf<typeof STORED> & Moment): SwitchRow {
  const { estimatedNanos, actualNanos, extraNanos, ...row } = stored;
  const repricedNanos = estimatedNanos && estimatedNanos + adjustmentNanos(book, { ...stored, at: new Date(row.at) });
  return {
    estimatedUsd: toUsd(estimatedNanos),
    repricedUsd: toUsd(repricedNanos),
    actualUsd: toUsd(actualNanos),
    extraUsd: toUsd(extraNanos),
    ...row,
  };
}

export async function listSwitches(db: Queryable, viewer: Viewer, query: SwitchesQuery): Promise<Page<SwitchRow>> {
  const where = sql`${whereSwitches(query)}
    ${query.kind === "all" ? empty : sql`AND kind = ${query.kind}`}
    ${query.only ? sql`AND ${SUBSETS[query.only]}` : empty}
    ${equalsFilter(sql`source`, query.source)}
    ${equalsFilter(sql`from_name`, query.fromModel)}`;
  const cost =
    query.only === "blocked"
      ? sql`coalesce(estimated_nanos, 0)`
      : sql`CASE WHEN counted THEN coalesce(actual_nanos, estimated_nanos, 0) ELSE -1 END`;
  const { book } = await loadPriceBook(db);
  return listMoments(
    db,
    viewer,
    query,
    { from: sql`switches s`, select: STORED, where, spanId: sql`id`, cost },
    (row) => describe(book, row),
  );
}
