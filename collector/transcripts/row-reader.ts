import type { JsonObject } from "@/lib/model/record";
import { kindOf } from "@/lib/sources/transcript/row-kinds";
import { selectTranscriptRow } from "@/lib/sources/transcript/select";
import { contextOf } from "../context";
import { limitNesting } from "../fit-record";
import type { Captured, Origin } from "../routing/rule";
import { noteVisit, type Visits } from "../routing/visits";
import type { Cursor } from "./cursor";
import type { Head } from "./head";
import { noteKind } from "./unknown-kinds";

const ISO_TIME = /^\d{4}-\d\d-\d\d[T ][\d:.]+(Z|[+-]\d\d:?\d\d)$/;

export interface RowRules {
  periodAt(atMs: number): number;
  /** The session's folders, to which the rows' are added. */
  visits: Visits;
  head(): Head;
}

/** A time that cannot be read must not cost the row, nor the untimed rows after it. True if the row had one. */
export function dropUnreadableTime(row: JsonObject): boolean {
  const time = row.timestamp;
  if (time === undefined || (typeof time === "string" && ISO_TIME.test(time) && Date.parse(time) >= 0)) return false;
  row.timestamp = undefined;
  return true;
}

/**
 * A message that continues a conversation happened after the one before it, whatever the clock says. One without a
 * parent goes by its own time, since that is how a copy of an earlier conversation begins.
 */
function periodOfRow(row: JsonObject, atMs: number, cursor: Cursor, rules: RowRules): number {
  const period = Math.max(rules.periodAt(atMs), row.parentUuid === null ? 0 : (cursor.messagePeriod ?? 0));
  if (typeof row.uuid === "string") cursor.messagePeriod = period;
  if (!cursor.periods?.includes(period)) cursor.periods = [...(cursor.periods ?? []), period];
  return period;
}

/** Untimed rows, such as the title and the running total, speak of the whole session so far. */
export function originOfUntimed(cursor: Cursor, { periodAt }: Pick<RowRules, "periodAt">): Origin {
  const atMs = Date.parse(cursor.lastAt ?? "");
  // A cursor of 0.2.0 names no period.
  const { periods = [periodAt(atMs)], cwd, enteredAtMs = 0 } = cursor;
  return { periods, folder: cwd, afterMs: Math.max(enteredAtMs, atMs) };
}

/** Null before the file's first time. Updates `cursor` and the session's visits with what the row passes on. */
export function originOfRow(row: JsonObject, cursor: Cursor, rules: RowRules): Origin | null {
  if (typeof row.sessionId === "string" && row.sessionId) cursor.sessionId = row.sessionId;
  if (typeof row.timestamp === "string") cursor.lastAt = row.timestamp;
  const earlierFolder = cursor.cwd;
  cursor.cwd = typeof row.cwd === "string" ? row.cwd : (cursor.cwd ?? rules.head().cwd);
  if (!cursor.lastAt) return null;

  const atMs = Date.parse(cursor.lastAt);
  noteVisit(rules.visits, cursor.cwd, atMs);
  if (cursor.cwd !== earlierFolder) cursor.enteredAtMs = Math.max(cursor.enteredAtMs ?? 0, atMs);
  if (typeof row.timestamp !== "string") return originOfUntimed(cursor, rules);
  const afterMs = Math.max(cursor.enteredAtMs ?? 0, atMs);
  return { periods: [periodOfRow(row, atMs, cursor, rules)], folder: cursor.cwd, afterMs };
}

/** The record for a row, or null for a row that nobody would read. Whether it may be sent is for the rule to say. */
export function captureRow(row: JsonObject, cursor: Cursor, rules: RowRules): Captured | null {
  // The client writes the untimed rows that it opens a file with again further down. Of a new kind, that is not known.
  if (!cursor.lastAt && kindOf(row).treatment === "unknown") {
    row.timestamp ??= rules.head().timestamp;
    dropUnreadableTime(row);
  }
  const origin = originOfRow(row, cursor, rules);
  if (!origin || !cursor.lastAt) return null;
  cursor.sessionId ??= rules.head().sessionId;
  if (!cursor.sessionId) return null;
  row.sessionId = cursor.sessionId;
  const { payload } = limitNesting({ id: "", at: "", payload: row });
  const line = selectTranscriptRow(payload, cursor.lastAt);
  if (!line) return null;
  noteKind(payload);
  cursor.firstSentAt ??= line.at;
  line.context = contextOf(cursor.cwd);
  return { line, ...origin };
}
