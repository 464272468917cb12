import type { z } from "zod";
import type { Page } from "@/lib/model/api/page";
import { badRequest } from "./api-error";

export function encodeCursor(key: unknown): string {
  return Buffer.from(JSON.stringify(key)).toString("base64url");
}

/** The sort key of the last row already served, or null on the first page. */
export function decodeCursor<Schema extends z.ZodType>(
  cursor: string | null | undefined,
  schema: Schema,
): z.output<Schema> | null {
  if (!cursor) return null;
  try {
    return schema.parse(JSON.parse(Buffer.from(cursor, "base64url").toString()));
  } catch {
    throw badRequest("cursor: not one that this list gave out");
  }
}

/** Takes the rows of a query with `LIMIT limit + 1`: the extra row shows that another page follows. */
export function toPage<Row>(rows: Row[], limit: number, keyOf: (row: Row) => unknown): Page<Row> {
  const items = rows.slice(0, limit);
  const last = items.at(-1);
  return { items, nextCursor: rows.length > limit && last !== undefined ? encodeCursor(keyOf(last)) : null };
}
