import { randomInt } from "node:crypto";
import { byTime, inPiecesUpTo } from "@/lib/common/lists";
import type { RecordLine, Source } from "@/lib/model/record";
import { type Sql, sql } from "@/lib/server/db";
import { labelsOf } from "@/lib/sources";
import type { Labels } from "@/lib/sources/adapter";
import { BinaryParameter } from "./binary-parameter";
import { encodeLine } from "./line";

/** All but `json` is free of content. That is absent where the content has expired. */
export interface NewRecord extends Labels {
  id: string;
  at: number;
  source: Source;
  json?: Buffer;
}

export interface ChunkRecords {
  sessionId: string;
  /** The chunk's. */
  id: string;
  records: NewRecord[];
}

/** lz4 looks no further back, and Postgres opens a group once for each payload that it reads from it. */
const GROUP_BYTES = 64 * 1024;
const NEWLINE = Buffer.from("\n");

export const sizeOf = ({ json }: NewRecord): number => (json ? json.length + NEWLINE.length : 0);

export function toNewRecord(line: RecordLine, sent?: Buffer): NewRecord {
  const { name, tool } = labelsOf(line);
  return {
    id: line.id,
    at: Date.parse(line.at),
    source: line.source ?? "hook",
    name,
    tool,
    json: encodeLine(line, sent),
  };
}

const storable = (text: string | undefined) => text?.toWellFormed().replaceAll("\0", "\uFFFD");

/** A row for each record, and their payloads in groups. In time order, text that two sources carry is stored once. */
export function insertRecords(chunks: ChunkRecords[]): { groups: Sql; records: Sql } {
  const lines = new BinaryParameter();
  const groups: { sessionId: string; id: number; chunkId: string; lines: number[] }[] = [];
  const rows: { sessionId: string; record: NewRecord; groupId?: number; lineStart?: number }[] = [];
  for (const { sessionId, id: chunkId, records } of chunks) {
    for (const record of records) if (!record.json) rows.push({ sessionId, record });
    for (const group of inPiecesUpTo(GROUP_BYTES, records.filter(({ json }) => json).sort(byTime), sizeOf)) {
      const groupId = randomInt(2 ** 47);
      let lineStart = 1;
      for (const record of group) {
        rows.push({ sessionId, record, groupId, lineStart });
        lineStart += sizeOf(record);
      }
      const parts = group.flatMap(({ json }) => (json ? [json, NEWLINE] : []));
      groups.push({ sessionId, id: groupId, chunkId, lines: lines.add(...parts) });
    }
  }
  return {
    groups: sql`
      INSERT INTO payload_groups (session_id, id, chunk_id, lines)
      SELECT "sessionId", id, "chunkId", substr(${lines.bytes}::bytea, lines[1], lines[2])
      FROM json_to_recordset(${JSON.stringify(groups)}::json) AS g("sessionId" text, id bigint, "chunkId" text, lines int[])`,
    records: sql`
      INSERT INTO records (session_id, id, at, source, name, tool, group_id, line_start, line_bytes) SELECT
        unnest(${rows.map((row) => row.sessionId)}::text[]),
        unnest(${rows.map((row) => row.record.id)}::text[]),
        to_timestamp(unnest(${rows.map((row) => row.record.at)}::bigint[])::float8 / 1000),
        unnest(${rows.map((row) => row.record.source)}::text[]),
        unnest(${rows.map((row) => storable(row.record.name))}::text[]),
        unnest(${rows.map((row) => storable(row.record.tool))}::text[]),
        unnest(${rows.map((row) => row.groupId)}::bigint[]),
        unnest(${rows.map((row) => row.lineStart)}::int[]),
        unnest(${rows.map((row) => row.record.json?.length)}::int[])`,
  };
}
