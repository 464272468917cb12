import { isDeepStrictEqual } from "node:util";
import type { z } from "zod";
import type { SettingEdit } from "@/lib/model/api/setting-edit";
import { ApiError, badRequest } from "@/lib/server/http/api-error";
import { parseInput } from "@/lib/server/http/parse-input";

const isIn = (list: unknown[]) => (entry: unknown) => list.some((other) => isDeepStrictEqual(entry, other));
const without = (list: unknown[], others: unknown[]) => list.filter((entry) => !isIn(others)(entry));

/** New entries take the place of the first that goes, so that a changed one does not move. */
function editList(stored: unknown[], from: unknown[], to: unknown[]): unknown[] {
  if (isDeepStrictEqual(stored, from)) return to;
  const removed = without(from, to);
  if (!removed.every(isIn(stored))) {
    throw new ApiError(409, "conflict", "Someone has changed this meanwhile. Reload it and try again.");
  }
  const place = removed.length > 0 ? stored.findIndex(isIn(removed)) : stored.length;
  return without(stored, removed).toSpliced(place, 0, ...without(to, [...from, ...stored]));
}

function editField(stored: unknown, from: unknown, to: unknown): unknown {
  if (isDeepStrictEqual(from, to)) return stored;
  return Array.isArray(stored) && Array.isArray(to) ? editList(stored, Array.isArray(from) ? from : [], to) : to;
}

/** For `changeSetting`: makes the edit to whatever is stored by then, and checks the whole result. */
export function edited<T extends Record<string, unknown>>(schema: z.ZodType<T>, { from, to }: SettingEdit) {
  return (stored: T): T => {
    // Either slip would remove nothing, and be answered as a success.
    for (const [name, value] of Object.entries(from)) {
      if (!Object.hasOwn(to, name)) throw badRequest(`from.${name} needs a to.${name}.`);
      if (Array.isArray(to[name]) && !Array.isArray(value)) throw badRequest(`from.${name} must be a list.`);
    }
    const fields = Object.entries(to).map(([name, value]) => {
      if (!Object.hasOwn(stored, name)) throw badRequest(`The fields here are ${Object.keys(stored).join(" and ")}.`);
      return [name, editField(stored[name], from[name], value)];
    });
    return parseInput(schema, { ...stored, ...Object.fromEntries(fields) });
  };
}
