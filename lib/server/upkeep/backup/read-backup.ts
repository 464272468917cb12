import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import split from "split2";
import { codeOf, messageOf } from "@/lib/common/errors";
import { headerSchema, markerSchema } from "./format";

const BATCH_CHARACTERS = 4_000_000;

export interface Batch {
  table: string;
  columns: string[];
  /** A JSON array of rows. */
  rows: string;
}

const damaged = (why: string) => new Error(`The file is not a whole Hookscope backup (${why}). Nothing was changed.`);

async function* readLines(input: Readable): AsyncGenerator<string> {
  try {
    // An error destroys the last stream, and so surfaces in the iteration.
    yield* pipeline(input, createGunzip(), split(), () => {});
  } catch (error) {
    throw codeOf(error)?.startsWith("Z_") ? damaged(messageOf(error)) : error;
  }
}

function parseLine<T>(line: string, schema: { parse(value: unknown): T }): T {
  try {
    return schema.parse(JSON.parse(line));
  } catch {
    throw damaged("it has a line that this version does not understand");
  }
}

async function* readBatches(lines: AsyncIterable<string>): AsyncGenerator<Batch> {
  let heading = { table: "", columns: [] as string[] };
  let rows: string[] = [];
  let size = 0;
  let rowsRead = 0;
  let rowsWritten: number | null = null;
  for await (const line of lines) {
    const isRow = line.startsWith("[");
    if (rows.length > 0 && (!isRow || size > BATCH_CHARACTERS)) {
      yield { ...heading, rows: `[${rows.join(",")}]` };
      rows = [];
      size = 0;
    }
    if (isRow) {
      rows.push(line);
      size += line.length;
      rowsRead += 1;
      continue;
    }
    const marker = parseLine(line, markerSchema);
    if ("end" in marker) rowsWritten = marker.rows;
    else heading = marker;
  }
  if (rowsRead !== rowsWritten) throw damaged("rows are missing");
}

/** Going through `batches` throws, at the end at the latest, if the file is cut short or altered. */
export async function readBackup(input: Readable) {
  const lines = readLines(input);
  const header = parseLine((await lines.next()).value ?? "", headerSchema);
  return { header, batches: readBatches(lines) };
}
