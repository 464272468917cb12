import { z } from "zod";
import type { Page, PageQuery } from "@/lib/model/api/page";
import { type Sql, sql } from "@/lib/server/db";
import { decodeCursor, toPage } from "@/lib/server/http";

/** Groups are ranked by their totals, so a cursor into them is the number of rows already served. */
export function rankedPage({ cursor, limit }: PageQuery): { window: Sql; pageOf<Row>(rows: Row[]): Page<Row> } {
  const served = decodeCursor(cursor, z.int32().nonnegative()) ?? 0;
  return {
    window: sql`LIMIT ${limit + 1} OFFSET ${served}`,
    pageOf: (rows) => toPage(rows, limit, () => served + limit),
  };
}
