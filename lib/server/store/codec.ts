import { promisify } from "node:util";
import zlib from "node:zlib";

const brotli = promisify(zlib.brotliCompress);
const unbrotli = promisify(zlib.brotliDecompress);
const { BROTLI_PARAM_QUALITY, BROTLI_PARAM_SIZE_HINT, BROTLI_PARAM_LGWIN, BROTLI_MAX_WINDOW_BITS } = zlib.constants;

const SMALLEST_WINDOW_BITS = 16;
/** About two milliseconds of work. In the thread pool, many such jobs would hold their memory at once. */
const INLINE_BYTES = 512 * 1024;

export async function compress(data: Buffer): Promise<Buffer> {
  const windowBits = Math.min(
    BROTLI_MAX_WINDOW_BITS,
    Math.max(SMALLEST_WINDOW_BITS, Math.ceil(Math.log2(data.length))),
  );
  return (data.length < INLINE_BYTES ? zlib.brotliCompressSync : brotli)(data, {
    // One trip to the thread pool, not one for every 16 KB.
    chunkSize: Math.max(1024, data.length >> 1),
    params: { [BROTLI_PARAM_QUALITY]: 1, [BROTLI_PARAM_SIZE_HINT]: data.length, [BROTLI_PARAM_LGWIN]: windowBits },
  });
}

export async function decompress(data: Buffer): Promise<Buffer> {
  const likelyBytes = Math.max(2048, 8 * data.length);
  return (likelyBytes < INLINE_BYTES ? zlib.brotliDecompressSync : unbrotli)(data, { chunkSize: likelyBytes });
}

export const packJson = (value: unknown): Promise<Buffer> => compress(Buffer.from(JSON.stringify(value)));

export const unpackJson = async <T>(data: Buffer): Promise<T> => JSON.parse((await decompress(data)).toString());
