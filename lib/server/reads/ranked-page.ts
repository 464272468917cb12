import { z } from "zod";
import type { Page, PageQuery } from "@/lib/model/api/page";
import { sql } from "@/lib/server/db";
import { decodeCursor, toPage } from "@/lib/server/http";

/** Groups are ranked by their totals, so a cursor into them is the number of rows already served. */
export function rankedPage({ cursor, limit }: PageQuery) {
  const served = decodeCursor(cursor, z.int32().nonnegative()) ?? 0;
  const pageOf = <Row>(rows: Row[]): Page<Row> => toPage(rows, limit, () => served + limit);
  return {
    window: sql`LIMIT ${limit + 1} OFFSET ${served}`,
    pageOf,
    /** For a list that was ranked outside the database. */
    slice: <Row>(all: Row[]) => pageOf(all.slice(served)),
  };
}
