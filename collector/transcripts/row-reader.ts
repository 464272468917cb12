import type { JsonObject, RecordLine } from "@/lib/model/record";
import { kindOf } from "@/lib/sources/transcript/row-kinds";
import { selectTranscriptRow } from "@/lib/sources/transcript/select";
import { contextOf } from "../context";
import { limitNesting } from "../fit-record";
import type { Privacy } from "../privacy";
import type { Cursor } from "./cursor";
import type { Head } from "./head";
import { noteKind } from "./unknown-kinds";

const ISO_TIME = /^\d{4}-\d\d-\d\d[T ][\d:.]+(Z|[+-]\d\d:?\d\d)$/;

export interface RowRules {
  excludes: Privacy["excludes"];
  /** Rows before this time are history, and stay on the machine. */
  sinceMs?: number | undefined;
  head(): Head;
}

function noteRow(row: JsonObject, cursor: Cursor, rules: RowRules): void {
  if (typeof row.sessionId === "string" && row.sessionId) cursor.sessionId = row.sessionId;
  const cwd = typeof row.cwd === "string" ? row.cwd : (cursor.cwd ?? rules.head().cwd);
  if (cwd !== cursor.cwd && rules.excludes(cwd)) cursor.privateFolder = cwd;
  cursor.cwd = cwd;
  if (typeof row.timestamp === "string") cursor.lastAt = row.timestamp;
}

/** A time that cannot be read must not cost the row, nor the untimed rows after it. True if the row had one. */
export function dropUnreadableTime(row: JsonObject): boolean {
  const time = row.timestamp;
  if (time === undefined || (typeof time === "string" && ISO_TIME.test(time) && Date.parse(time) >= 0)) return false;
  row.timestamp = undefined;
  return true;
}

/** Untimed rows, such as the title and the running total, speak of the whole session, history included. */
function isHistory(row: JsonObject, cursor: Cursor, sinceMs: number): boolean {
  if (typeof row.timestamp !== "string") return cursor.hasWithheld === true;
  if (Date.parse(row.timestamp) >= sinceMs) return false;
  cursor.hasWithheld = true;
  return true;
}

/** The record for a row, or null to leave it out. Updates `cursor` with what the row passes on. */
export function recordOfRow(row: JsonObject, cursor: Cursor, rules: RowRules): RecordLine | null {
  // The client writes the untimed rows that it opens a file with again further down. Of a new kind, that is not known.
  if (!cursor.lastAt && kindOf(row).treatment === "unknown") {
    row.timestamp ??= rules.head().timestamp;
    dropUnreadableTime(row);
  }
  noteRow(row, cursor, rules);
  if (rules.sinceMs !== undefined && isHistory(row, cursor, rules.sinceMs)) return null;
  if (!cursor.lastAt || rules.excludes(cursor.privateFolder)) return null;

  cursor.sessionId ??= rules.head().sessionId;
  if (!cursor.sessionId) return null;
  row.sessionId = cursor.sessionId;
  const { payload } = limitNesting({ id: "", at: "", payload: row });
  const line = selectTranscriptRow(payload, cursor.lastAt);
  if (!line) return null;
  noteKind(payload);
  cursor.firstSentAt ??= line.at;
  line.context = contextOf(cursor.cwd);
  return line;
}
