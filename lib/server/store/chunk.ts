import { randomUUID } from "node:crypto";
import type { Fact, FactText } from "@/lib/model/fact";
import type { RecordLine } from "@/lib/model/record";
import { type Sql, sql } from "@/lib/server/db";
import { ADAPTER_VERSION, factsOf } from "@/lib/sources";
import { compress, decompress, type Effort, packJson, unpackJson } from "./codec";

/** A record ready to store. `json` is absent where its content has expired. */
export interface Storable {
  id: string;
  at: number;
  json?: Buffer;
  /** Without their text, which is in `texts` at the same index. */
  facts: Fact[];
  texts: (FactText | undefined)[];
}

export interface ChunkOrigin {
  sessionId: string;
  personId: string;
  collectorId: string | null;
}

export interface Chunk extends ChunkOrigin {
  id: string;
  firstAt: Date;
  lastAt: Date;
  recordCount: number;
  rawBytes: number;
  facts: Buffer;
  texts: Buffer | null;
  payloads: Buffer | null;
}

const NEWLINE = Buffer.from("\n");

/** Pass `json` where the line's own bytes are at hand, to spare encoding it again. */
export function toStorable(line: RecordLine, json: Buffer = Buffer.from(JSON.stringify(line))): Storable {
  const facts = factsOf(line);
  const texts = facts.map((fact) => fact.text);
  for (const fact of facts) fact.text &&= undefined;
  return { id: line.id, at: Date.parse(line.at), json, facts, texts };
}

/** The records must all have their content, or none of them. */
export async function encodeChunk(origin: ChunkOrigin, records: Storable[], effort?: Effort): Promise<Chunk> {
  const lines = Buffer.concat(records.flatMap(({ json }) => (json ? [json, NEWLINE] : [])));
  const hasContent = lines.length > 0;
  const [facts, texts, payloads] = await Promise.all([
    packJson(
      records.flatMap((record) => record.facts),
      effort,
    ),
    hasContent
      ? packJson(
          records.flatMap((record) => record.texts),
          effort,
        )
      : null,
    hasContent ? compress(lines, effort) : null,
  ]);
  const times = records.map((record) => record.at).sort((a, b) => a - b);
  const [firstAt, lastAt] = [new Date(times[0] ?? 0), new Date(times.at(-1) ?? 0)];
  return {
    id: randomUUID(),
    ...origin,
    firstAt,
    lastAt,
    recordCount: records.length,
    rawBytes: lines.length,
    facts,
    texts,
    payloads,
  };
}

export async function decodeFacts(chunk: Pick<Chunk, "facts" | "texts">): Promise<Fact[]> {
  const [facts, texts] = await Promise.all([
    unpackJson<(Fact & { claim?: string })[]>(chunk.facts),
    chunk.texts && unpackJson<(FactText | null)[]>(chunk.texts),
  ]);
  facts.forEach((fact, index) => {
    fact.text = texts?.[index] ?? undefined;
    // Its name in the chunks of 0.2.0, whose payloads may be gone.
    if (fact.claim !== undefined) fact.transcriptId = fact.claim;
  });
  return facts;
}

export async function decodeRecords(payloads: Buffer): Promise<RecordLine[]> {
  const lines = (await decompress(payloads)).toString().split("\n").slice(0, -1);
  return lines.map((line) => JSON.parse(line));
}

/** All the bytes travel as one binary parameter, as a batch can hold more chunks than a statement has parameters. */
export function insertChunks(chunks: Chunk[]): Sql {
  const parts: Buffer[] = [];
  let position = 1;
  const place = (data: Buffer | null): [start: number, length: number] | null => {
    if (!data) return null;
    parts.push(data);
    position += data.length;
    return [position - data.length, data.length];
  };
  const described = chunks.map((chunk) => ({
    ...chunk,
    facts: place(chunk.facts),
    texts: place(chunk.texts),
    payloads: place(chunk.payloads),
  }));
  return sql`
    INSERT INTO chunks (session_id, id, first_at, last_at, person_id, collector_id, received_at, record_count,
      raw_bytes, adapter_version, facts, texts, payloads)
    SELECT c."sessionId", c.id, c."firstAt", c."lastAt", c."personId", c."collectorId", now(), c."recordCount",
      c."rawBytes", ${ADAPTER_VERSION}::int, substr(b.bytes, c.facts[1], c.facts[2]),
      substr(b.bytes, c.texts[1], c.texts[2]), substr(b.bytes, c.payloads[1], c.payloads[2])
    FROM (SELECT ${Buffer.concat(parts)}::bytea AS bytes) b,
      json_to_recordset(${JSON.stringify(described)}::json) AS c("sessionId" text, id text, "firstAt" timestamptz,
        "lastAt" timestamptz, "personId" text, "collectorId" text, "recordCount" int, "rawBytes" int,
        facts int[], texts int[], payloads int[])`;
}
