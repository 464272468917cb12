import { randomUUID } from "node:crypto";
import { groupBy, sumOf } from "@/lib/common/lists";
import type { Fact, FactText } from "@/lib/model/fact";
import type { RecordLine } from "@/lib/model/record";
import { type Sql, sql } from "@/lib/server/db";
import { ADAPTER_VERSION, factsOf } from "@/lib/sources";
import { BinaryParameter } from "./binary-parameter";
import { compress, unpackJson } from "./codec";
import { type ChunkRecords, insertRecords, type NewRecord, sizeOf, toNewRecord } from "./insert-records";

/** A record ready to store. */
export interface Storable extends NewRecord {
  /** The items of two JSON lists, never empty, that go together by index. Waiting as objects cost 4 µs and 8 MB more. */
  facts: string;
  texts: string;
}

export interface ChunkOrigin {
  sessionId: string;
  personId: string;
  collectorId: string | null;
}

export interface Chunk extends ChunkOrigin, ChunkRecords {
  firstAt: Date;
  lastAt: Date;
  rawBytes: number;
  facts: Buffer;
  texts: Buffer | null;
}

const itemsOf = (list: unknown[]): string => JSON.stringify(list).slice(1, -1);
const packItems = (items: string[]): Promise<Buffer> => compress(Buffer.from(`[${items.join(",")}]`));

export function toStorable(line: RecordLine, sent?: Buffer): Storable {
  const facts = factsOf(line);
  const texts = facts.map((fact) => fact.text);
  for (const fact of facts) fact.text &&= undefined;
  return Object.assign(toNewRecord(line, sent), { facts: itemsOf(facts), texts: itemsOf(texts) });
}

/** Takes the content from a record that is no later than `throughMs`. */
export const expired = <R extends Storable>(record: R, throughMs: number): R =>
  record.at <= throughMs ? { ...record, json: undefined } : record;

async function encodeChunk({ sessionId, personId, collectorId }: ChunkOrigin, records: Storable[]): Promise<Chunk> {
  const rawBytes = sumOf(records, sizeOf);
  const facts = await packItems(records.map((record) => record.facts));
  const texts = rawBytes > 0 ? await packItems(records.map((record) => record.texts)) : null;
  const times = records.map((record) => record.at).sort((a, b) => a - b);
  const [firstAt, lastAt] = [new Date(times[0] ?? 0), new Date(times.at(-1) ?? 0)];
  return { id: randomUUID(), sessionId, personId, collectorId, firstAt, lastAt, rawBytes, facts, texts, records };
}

/** One chunk for the records that have their content, and one for those that do not. */
export function encodeChunks(origin: ChunkOrigin, records: Storable[]): Promise<Chunk[]> {
  const alike = groupBy(records, ({ json }) => (json ? "whole" : "expired"));
  return Promise.all(Array.from(alike.values(), (some) => encodeChunk(origin, some)));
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

/** The chunks with their records and payloads, for `together`. */
export function insertChunks(chunks: Chunk[]): Sql[] {
  const packed = new BinaryParameter();
  const rows = chunks.map(({ records, facts, texts, ...chunk }) => ({
    ...chunk,
    recordCount: records.length,
    facts: packed.add(facts),
    texts: texts && packed.add(texts),
  }));
  const insert = sql`
    INSERT INTO chunks (session_id, id, first_at, last_at, person_id, collector_id, received_at, record_count,
      raw_bytes, adapter_version, facts, texts)
    SELECT c."sessionId", c.id, c."firstAt", c."lastAt", c."personId", c."collectorId", now(), c."recordCount",
      c."rawBytes", ${ADAPTER_VERSION}::int, substr(b.bytes, c.facts[1], c.facts[2]), substr(b.bytes, c.texts[1], c.texts[2])
    FROM (SELECT ${packed.bytes}::bytea AS bytes) b,
      json_to_recordset(${JSON.stringify(rows)}::json) AS c("sessionId" text, id text, "firstAt" timestamptz,
        "lastAt" timestamptz, "personId" text, "collectorId" text, "recordCount" int, "rawBytes" int,
        facts int[], texts int[])`;
  const { groups, records } = insertRecords(chunks);
  // The largest parameter goes last, or pg would copy it again to make room for the others.
  return [insert, records, groups];
}
