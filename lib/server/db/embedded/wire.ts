/** The little of Postgres's wire protocol that the bridge has to know. */

const code = (letter: string) => letter.charCodeAt(0);
const [QUERY, SYNC] = [code("Q"), code("S")];

function message(type: string, body: Buffer): Buffer {
  const header = Buffer.alloc(5, type);
  header.writeInt32BE(body.length + 4, 1);
  return Buffer.concat([header, body]);
}

/** AuthenticationOk, then ReadyForQuery. */
export const GREETING = Buffer.concat([message("R", Buffer.alloc(4)), message("Z", Buffer.from("I"))]);

export const simpleQuery = (text: string) => message("Q", Buffer.from(`${text}\0`));

/** ErrorResponse, then ReadyForQuery in a failed transaction. */
export const failure = (sqlState: string, text: string) =>
  Buffer.concat([message("E", Buffer.from(`SERROR\0C${sqlState}\0M${text}\0\0`)), message("Z", Buffer.from("E"))]);

/** The `statement_timeout` that a start-up packet asks for, in milliseconds. */
export function timeoutIn(startup: Buffer): number | undefined {
  const namesAndValues = startup.subarray(8).toString().split("\0");
  return Number(namesAndValues.find((_, at) => namesAndValues[at - 1] === "statement_timeout")) || undefined;
}

/**
 * Cuts a client's bytes into its start-up packet and then whole requests, each ending in Query or Sync.
 * The engine must never see half a request, because it cannot wait for the rest.
 */
export function createRequestReader(
  on: Record<"startup" | "request", (bytes: Buffer) => void>,
): (chunk: Buffer) => void {
  let chunks: Buffer[] = [];
  let size = 0;
  let scanned = 0;
  let needed = 0;
  let hasStarted = false;

  return (chunk) => {
    chunks.push(chunk);
    size += chunk.length;
    if (size < needed) return;
    let bytes = chunks.length === 1 ? chunk : Buffer.concat(chunks);
    for (;;) {
      const lengthAt = hasStarted ? scanned + 1 : 0;
      needed = lengthAt + 4;
      if (bytes.length >= needed) needed = lengthAt + Math.max(4, bytes.readInt32BE(lengthAt));
      if (bytes.length < needed) break;
      const type = bytes[scanned];
      scanned = needed;
      if (hasStarted && type !== QUERY && type !== SYNC) continue;
      on[hasStarted ? "request" : "startup"](bytes.subarray(0, scanned));
      hasStarted = true;
      bytes = bytes.subarray(scanned);
      scanned = 0;
    }
    chunks = bytes.length > 0 ? [bytes] : [];
    size = bytes.length;
  };
}
