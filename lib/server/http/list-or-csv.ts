import type { Page, PageQuery } from "@/lib/model/api/page";
import { MAX_PAGE_ITEMS } from "@/lib/model/limits";
import type { Queryable } from "@/lib/server/db";
import { audit, type Viewer } from "@/lib/server/team";
import { type CsvColumns, csvResponse } from "./csv";
import { downloadResponse } from "./download";

type Query = PageQuery & { format: "json" | "csv" | "json-file" };

/** Answers with one page of a list, or for `format=csv` or `json-file` with all of it, which is audited as an export. */
export async function listOrCsv<Q extends Query, Row>(
  { db, viewer, query }: { db: Queryable; viewer: Viewer; query: Q },
  name: string,
  columns: CsvColumns<Row>,
  list: (db: Queryable, viewer: Viewer, query: Q) => Promise<Page<Row>>,
): Promise<Page<Row> | Response> {
  if (query.format === "json") return list(db, viewer, query);
  async function* pages() {
    let cursor: string | undefined;
    do {
      const page = await list(db, viewer, { ...query, cursor, limit: MAX_PAGE_ITEMS });
      yield page.items;
      cursor = page.nextCursor ?? undefined;
    } while (cursor);
  }
  await audit(db, viewer, "data.exported", name);
  if (query.format === "json-file")
    return downloadResponse(`hookscope-${name}.json`, "application/json", jsonArray(pages()));
  return csvResponse(`hookscope-${name}.csv`, columns, pages());
}

async function* jsonArray(pages: AsyncIterable<unknown[]>): AsyncGenerator<string> {
  let separator = "";
  yield "[";
  for await (const rows of pages) {
    if (rows.length === 0) continue;
    yield separator + rows.map((row) => `\n${JSON.stringify(row)}`).join(",");
    separator = ",";
  }
  yield "\n]\n";
}
