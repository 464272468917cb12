import { childPath, jsonTypeOf } from "@/lib/common/json-path";
import type { EventFields, FieldsQuery, SeenField, VersionCounts } from "@/lib/model/api/events";
import type { Page } from "@/lib/model/api/page";
import { tallyFields } from "@/lib/model/field-tally";
import { isJsonObject } from "@/lib/model/record";
import type { Queryable } from "@/lib/server/db";
import { decodeCursor } from "@/lib/server/http";
import type { Viewer } from "@/lib/server/team";
import { isMetadataOnly } from "@/lib/sources/sanitize";
import { clientVersionsOf } from "./client-versions";
import { positionSchema } from "./event-keys";
import { eventScope } from "./event-scope";
import { cursorAfter, type ReadEvent, readEvents } from "./read-events";

const EVENTS_PER_PAGE = 1000;
const EXAMPLE_CHARS = 80;
const MAX_PATH_CHARS = 300;
const MAX_FIELDS_OF_EVENT = 1000;
const OF_TOOL = /^\.tool_(input|response)[.[]/;
/** Hookscope adds these where masking changed a text. No hook gets them. */
const ADDED = /^(?:\.chars|\.tool_calls\[\]\.chars|\.tool_response\.lineCounts)$/;

function exampleOf(value: unknown): string | null {
  if (typeof value === "object") return null;
  const isLong = typeof value === "string" && value.length > EXAMPLE_CHARS;
  return JSON.stringify(isLong ? `${value.slice(0, EXAMPLE_CHARS).toWellFormed()}…` : value);
}

/** Each path once, the shallow ones first, so that those are kept where there are too many. */
function fieldsIn(payload: object, versions: VersionCounts): Pick<EventFields, "fields" | "hasMore"> {
  const fields = new Map<string, SeenField>();
  const waiting: [path: string, value: unknown][] = [["", payload]];
  let hasMore = false;
  function add(path: string, value: unknown) {
    if (ADDED.test(path)) return;
    const field = fields.get(path) ?? { path, types: [], example: exampleOf(value), versions };
    if (path.length > MAX_PATH_CHARS || fields.size === MAX_FIELDS_OF_EVENT) {
      hasMore = true;
      return;
    }
    fields.set(path, field);
    if (!field.types.includes(jsonTypeOf(value))) field.types.push(jsonTypeOf(value));
    if (typeof value === "object") waiting.push([path, value]);
  }
  for (const [path, value] of waiting) {
    if (Array.isArray(value)) for (const item of value) add(`${path}[]`, item);
    else if (isJsonObject(value)) for (const [name, item] of Object.entries(value)) add(childPath(path, name), item);
  }
  return { fields: [...fields.values()], hasMore };
}

function* partsOf(events: ReadEvent[], clientVersions: (string | null)[]): Generator<EventFields> {
  for (const [index, { event, tool, line }] of events.entries()) {
    if (!line || isMetadataOnly(line)) continue;
    const versions = [{ version: clientVersions[index] ?? null, events: 1 }];
    const { fields, hasMore } = fieldsIn(line.payload, versions);
    const isOfTool = ({ path }: SeenField) => tool !== null && OF_TOOL.test(path);
    yield { event, tool: null, versions, hasMore, fields: fields.filter((field) => !isOfTool(field)) };
    if (tool !== null) yield { event, tool, versions, hasMore, fields: fields.filter(isOfTool) };
  }
}

/** The fields of the next events, newest first. They are read when asked for, so they cost ingest and the disk nothing. */
export async function listFields(db: Queryable, viewer: Viewer, query: FieldsQuery): Promise<Page<EventFields>> {
  const before = decodeCursor(query.cursor, positionSchema);
  const events = await readEvents(db, eventScope(viewer, query), before, EVENTS_PER_PAGE);
  const items = tallyFields(partsOf(events, await clientVersionsOf(db, events)));
  return { items, nextCursor: cursorAfter(events.at(-1)) };
}
