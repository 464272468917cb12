import { compareVersions } from "@/lib/common/lists";
import type { EventFields, SeenField, VersionCounts } from "./api/events";

/** For one event and tool. A payload may use data as its keys. */
const MAX_FIELDS = 500;

type Counts = Map<string | null, number>;
type Field = Omit<SeenField, "path" | "types" | "versions"> & { types: Set<string>; versions: Counts };
type Group = Pick<EventFields, "event" | "tool" | "hasMore"> & { versions: Counts; fields: Map<string, Field> };

function count(counts: Counts, versions: VersionCounts): void {
  for (const { version, events } of versions) counts.set(version, (counts.get(version) ?? 0) + events);
}

const inOrder = (counts: Counts): VersionCounts =>
  Array.from(counts, ([version, events]) => ({ version, events })).sort((a, b) =>
    compareVersions(a.version ?? "", b.version ?? ""),
  );

/** Adds up the fields of single events or of whole pages, newest first, into one entry for each event and tool. */
export function tallyFields(parts: Iterable<EventFields>): EventFields[] {
  const groups = new Map<string, Group>();
  for (const { event, tool, versions, fields, hasMore } of parts) {
    const key = JSON.stringify([event, tool]);
    const group: Group = groups.get(key) ?? { event, tool, hasMore, versions: new Map(), fields: new Map() };
    groups.set(key, group);
    group.hasMore ||= hasMore;
    count(group.versions, versions);
    for (const seen of fields) {
      let field = group.fields.get(seen.path);
      if (!field && group.fields.size === MAX_FIELDS) {
        group.hasMore = true;
        continue;
      }
      field ??= { example: null, types: new Set(), versions: new Map() };
      group.fields.set(seen.path, field);
      field.example ??= seen.example;
      for (const type of seen.types) field.types.add(type);
      count(field.versions, seen.versions);
    }
  }
  return Array.from(groups.values(), (group) => ({
    ...group,
    versions: inOrder(group.versions),
    fields: Array.from(group.fields, ([path, { types, example, versions }]) => ({
      path,
      types: [...types].sort(),
      example,
      versions: inOrder(versions),
    })).sort((a, b) => a.path.localeCompare(b.path, "en")),
  }));
}
