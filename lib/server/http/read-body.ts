import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { MAX_BODY_BYTES } from "@/lib/model/limits";
import { ApiError, badRequest } from "./api-error";
import { holdBody, SMALL_BODY_BYTES } from "./body-budget";

const GUNZIP_CHUNK_BYTES = 256 * 1024;

function tooLarge(maxBytes: number): ApiError {
  return new ApiError(
    413,
    "too_large",
    `The body is over the limit of ${maxBytes} bytes, before or after decompression.`,
  );
}

function isGzipped(request: Request): boolean {
  const encoding = request.headers.get("content-encoding")?.toLowerCase() || "identity";
  if (encoding === "gzip" || encoding === "identity") return encoding === "gzip";
  throw new ApiError(415, "unsupported_encoding", "Content-Encoding must be gzip or absent.");
}

/** An unread rest would stall the next request on the same connection, and a sender that reads only once it has sent. */
async function discardRest(reader: ReadableStreamDefaultReader<Uint8Array>): Promise<void> {
  for (let bytes = 0; bytes <= MAX_BODY_BYTES; ) {
    const { done, value } = await reader.read();
    if (done) return;
    bytes += value.length;
  }
}

/** Leaves the stream open on an early end, since cancelling it would cut the connection before the refusal is sent. */
async function* chunksOf(body: ReadableStream<Uint8Array>, maxBytes: number): AsyncGenerator<Uint8Array> {
  const reader = body.getReader();
  let bytes = 0;
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      bytes += next.value.length;
      if (bytes > maxBytes) throw tooLarge(maxBytes);
      yield next.value;
    }
  } finally {
    discardRest(reader).catch(() => {});
  }
}

/** The whole body, decompressed. Call it inside `route`, which gives the memory back to the budget. */
export async function readBody(request: Request, maxBytes = MAX_BODY_BYTES): Promise<Buffer> {
  const gzipped = isGzipped(request);
  if (Number(request.headers.get("content-length")) > maxBytes) throw tooLarge(maxBytes);
  if (!request.body) return Buffer.alloc(0);

  const chunks: Uint8Array[] = [];
  let bytes = 0;
  async function keep(source: AsyncIterable<Uint8Array>) {
    for await (const chunk of source) {
      bytes += chunk.length;
      if (bytes > maxBytes) throw tooLarge(maxBytes);
      if (bytes > SMALL_BODY_BYTES) holdBody(request, chunk.length);
      chunks.push(chunk);
    }
  }

  const source = chunksOf(request.body, maxBytes);
  const gunzip = gzipped ? createGunzip({ chunkSize: GUNZIP_CHUNK_BYTES }) : null;
  try {
    // A failure of the source destroys the gunzip stream with the same error, so `keep` reports it.
    if (gunzip) pipeline(source, gunzip).catch(() => {});
    await keep(gunzip ?? source);
  } catch (error) {
    if (error instanceof ApiError) throw error;
    throw badRequest(gzipped ? "The body is not complete, valid gzip." : "The body was cut short.");
  }
  return Buffer.concat(chunks, bytes);
}
