// A signature is a Bloom filter of the four-letter runs in a text. A text can hold a query only if the bits of all
// the query's runs are set, which rules out most segments without reading their text.

const RUN = 4;
/** At most half of a Postgres page, so that a signature stays in its row. */
const MAX_BYTES = 4000;
const MIN_BYTES = 32;
/** Each further test rules out about half of what is left. */
const MAX_PROBES = 16;

function mix(value: number): number {
  const spread = Math.imul(value ^ (value >>> 15), 0x85ebca6b);
  return Math.imul(spread ^ (spread >>> 13), 0xc2b2ae35) >>> 1;
}

function forEachHash(text: string, visit: (hash: number) => void): void {
  let run = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    run = (run << 8) | ((code ^ (code >>> 8)) & 0xff);
    if (index >= RUN - 1) visit(mix(run));
    // A word in Chinese or Japanese is often shorter than a run.
    if (code > 0x7f) visit(mix(code));
  }
}

/** One bit for each character, numbered as Postgres's `get_bit` numbers them. */
export function signatureOf(folded: string): Buffer {
  const signature = Buffer.alloc(Math.min(MAX_BYTES, Math.max(MIN_BYTES, folded.length >>> 3)));
  const bits = signature.length * 8;
  forEachHash(folded, (hash) => {
    const bit = hash % bits;
    signature[bit >>> 3] = (signature[bit >>> 3] ?? 0) | (1 << (bit & 7));
  });
  return signature;
}

/** The hashes to test for a query, taken evenly from all of it. Each names a bit, modulo the signature's length. */
export function probesOf(needle: string): number[] {
  const hashes = new Set<number>();
  forEachHash(needle, (hash) => hashes.add(hash));
  const step = Math.ceil(hashes.size / MAX_PROBES);
  return [...hashes].filter((_, index) => index % step === 0);
}
