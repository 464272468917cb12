import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { isLoopback } from "@/lib/common/loopback";
import { type IngestResult, isJsonObject } from "@/lib/model/record";
import type { Connection } from "../destination";
import { encodeRecord } from "../fit-record";
import { callServer, SendError } from "./http";

const NEWLINE = 0x0a;
const TIMEOUT_MS = 20_000;
/** A large body gets the time that a slow uplink needs. */
const SLOWEST_BYTES_PER_MS = 50;
/** A server that refuses less than this is broken, not strict. */
const MIN_RECORD_BYTES = 64 * 1024;

interface SendOptions {
  signal?: AbortSignal;
}

export type Refusal = IngestResult["rejected"][number];

export interface BatchResult extends IngestResult {
  /** Lines that did not reach the server, because something on the way refuses them. */
  blocked: Refusal[];
}

function isAcknowledgement(answer: unknown, lineCount: number): answer is IngestResult {
  if (!isJsonObject(answer) || !Array.isArray(answer.rejected)) return false;
  return Number(answer.accepted) + Number(answer.duplicates) + answer.rejected.length === lineCount;
}

/** Joining the strings first would widen a whole batch to two bytes a character for the sake of one line. */
function joinLines(lines: string[]): Buffer {
  const body = Buffer.allocUnsafe(lines.reduce((bytes, line) => bytes + Buffer.byteLength(line) + 1, 0));
  let at = 0;
  for (const line of lines) {
    at += body.write(line, at);
    body[at++] = NEWLINE;
  }
  return body.subarray(0, at - 1);
}

async function post(connection: Connection | null, lines: string[], { signal }: SendOptions): Promise<IngestResult> {
  const plain = joinLines(lines);
  const isRemote = connection && !isLoopback(new URL(connection.url));
  const body = isRemote ? await promisify(gzip)(plain, { level: 3 }) : plain;
  const headers = {
    "content-type": "application/x-ndjson",
    ...(isRemote && { "content-encoding": "gzip" }),
  };
  const timeoutMs = TIMEOUT_MS + 1000 * Math.floor(body.length / SLOWEST_BYTES_PER_MS / 1000);
  const answer = await callServer(connection, { path: "/api/v1/events", body, headers, timeoutMs, signal });
  if (isAcknowledgement(answer, lines.length)) return answer;
  throw new SendError(`${connection?.url} answered with something other than Hookscope's acknowledgement`, 200);
}

/** An answer that something on the way may have given for what the body holds: a refusal, a redirect or a page. */
const mayBeAboutBody = ({ status }: SendError) => status !== null && status < 500 && ![401, 408, 429].includes(status);

/**
 * Resolves only when every line is accounted for; lines count from 1. A proxy may allow less than the server does, so
 * a 413 halves the batch, and at last the record. If it refuses a batch but passes an empty one, the batch is halved
 * until the records that it dislikes are found.
 */
export async function sendBatch(
  connection: Connection | null,
  lines: string[],
  options: SendOptions = {},
): Promise<BatchResult> {
  try {
    return { ...(await post(connection, lines, options)), blocked: [] };
  } catch (error) {
    if (!(error instanceof SendError) || !mayBeAboutBody(error) || lines.length === 0) throw error;
    const isTooLarge = error.status === 413;
    if (!isTooLarge) await post(connection, [], options);
    if (lines.length > 1) return sendHalves(connection, lines, options);
    if (!isTooLarge) return { accepted: 0, duplicates: 0, rejected: [], blocked: [{ line: 1, reason: error.message }] };
    const [line = ""] = lines;
    const smaller = encodeRecord(JSON.parse(line), Math.max(MIN_RECORD_BYTES, Buffer.byteLength(line) >> 1));
    if (smaller.length >= line.length) throw error;
    return sendBatch(connection, [smaller], options);
  }
}

async function sendHalves(connection: Connection | null, lines: string[], options: SendOptions): Promise<BatchResult> {
  const middle = lines.length >> 1;
  const first = await sendBatch(connection, lines.slice(0, middle), options);
  const second = await sendBatch(connection, lines.slice(middle), options);
  const shifted = (refusals: Refusal[]) => refusals.map(({ line, reason }) => ({ line: line + middle, reason }));
  return {
    accepted: first.accepted + second.accepted,
    duplicates: first.duplicates + second.duplicates,
    rejected: [...first.rejected, ...shifted(second.rejected)],
    blocked: [...first.blocked, ...shifted(second.blocked)],
  };
}
