// A signature is a Bloom filter of the short runs of letters in a segment's text. The text can hold a query only if the
// bits of all the query's runs are set, which rules out nearly every segment without reading its payloads.
// Signatures are stored, so a change here or in what `span-texts.ts` reads needs a new DERIVE_VERSION.
import { join, type Sql, sql } from "@/lib/server/db";

const HASH_BITS = 22;
/** A third of the bits are then set, so each test rules out two thirds of the segments that lack its run. */
const BITS_PER_HASH = 2.5;
const MIN_BYTES = 32;
/** For runs of one to four letters. A short query has few runs to test, so each of those sets more bits. */
const HASHES_PER_RUN = [4, 4, 3, 2];
const MAX_PROBES = 48;
/** Fetching one byte of a long signature costs a third of fetching it all, and most segments fail on the first few. */
const PROBES_BY_THE_BYTE = 3;

function mix(value: number): number {
  const spread = Math.imul(value ^ (value >>> 15), 0x85ebca6b);
  return Math.imul(spread ^ (spread >>> 13), 0xc2b2ae35) >>> (32 - HASH_BITS);
}

/** Four letters fit in a number, a byte each, with the last one lowest. */
const withLetter = (run: number, code: number): number => (run << 8) | ((code ^ (code >>> 8)) & 0xff);

function forEachShortHash(run: number, length: number, visit: (hash: number) => void): void {
  const letters = run & (-1 >>> (32 - 8 * length));
  for (let nth = HASHES_PER_RUN[length - 1] ?? 0; nth > 0; nth--) {
    visit(mix(letters ^ Math.imul(8 * length + nth, 0x9e3779b1)));
  }
}

/** Runs of eight letters tell a phrase from its words. They are many, so only half of them count, chosen by their letters. */
function longHash(earlier: number, run: number): number | undefined {
  const mixed = Math.imul(earlier, 0x27d4eb2f) + run;
  return Math.imul(mixed, 0x165667b1) < 0 ? undefined : mix(mixed);
}

/** Takes a segment's folded texts one by one. Its size follows the number of different runs, so repeats cost nothing. */
export class SignatureBuilder {
  readonly #hashes = new Int32Array(2 ** HASH_BITS / 32);
  #count = 0;
  /** Runs of four that are already in. Most are, and this spares hashing them and their ends again. */
  readonly #recent = new Int32Array(2 ** 16);

  constructor() {
    // An empty place in `#recent` claims this run.
    this.#addShortRuns(0);
  }

  readonly #addHash = (hash: number): void => {
    const word = this.#hashes[hash >>> 5] as number;
    this.#count += ~(word >>> (hash & 31)) & 1;
    this.#hashes[hash >>> 5] = word | (1 << (hash & 31));
  };

  #addShortRuns(run: number): void {
    for (let length = 1; length <= 4; length++) forEachShortHash(run, length, this.#addHash);
  }

  add(folded: string): void {
    const recent = this.#recent;
    for (let index = 0, earlier = 0, run = 0; index < folded.length; index++) {
      earlier = (earlier << 8) | (run >>> 24);
      run = withLetter(run, folded.charCodeAt(index));
      const place = Math.imul(run, 0x9e3779b1) >>> 16;
      if (recent[place] !== run) {
        recent[place] = run;
        this.#addShortRuns(run);
      }
      const long = index >= 7 ? longHash(earlier, run) : undefined;
      if (long !== undefined) this.#addHash(long);
    }
  }

  /** Bits are numbered as Postgres's `get_bit` numbers them. */
  build(): Buffer {
    const wanted = Math.min(2 ** HASH_BITS, this.#count * BITS_PER_HASH);
    const signature = Buffer.alloc(Math.max(MIN_BYTES, Math.ceil(wanted / 8)));
    const [hashes, bits] = [this.#hashes, signature.length * 8];
    for (let index = 0; index < hashes.length; index++) {
      for (let word = hashes[index] as number; word !== 0; word &= word - 1) {
        const bit = (32 * index + 31 - Math.clz32(word & -word)) % bits;
        signature[bit >>> 3] = (signature[bit >>> 3] as number) | (1 << (bit & 7));
      }
    }
    return signature;
  }
}

/** The hashes to test for a query, the most telling first. Each names a bit, modulo the signature's length. */
export function probesOf(needle: string): number[] {
  const [long, short] = [new Set<number>(), new Set<number>()];
  for (let index = 0, earlier = 0, run = 0; index < needle.length; index++) {
    earlier = (earlier << 8) | (run >>> 24);
    run = withLetter(run, needle.charCodeAt(index));
    const hash = index >= 7 ? longHash(earlier, run) : undefined;
    if (hash !== undefined) long.add(hash);
    // A short query needs its shorter runs too.
    for (let length = Math.min(4, index + 1); length >= Math.min(4, needle.length - 1) && length > 0; length--) {
      forEachShortHash(run, length, (one) => short.add(one));
    }
  }
  // In the order of their values, they come evenly from all of the query.
  const spread = (hashes: Set<number>) => [...hashes].sort((a, b) => a - b).slice(0, MAX_PROBES / 2);
  return [...spread(long), ...spread(short)];
}

/** For a row of `search_segments`: false only if nothing said in that segment holds the folded needle. */
export function mayHold(needle: string): Sql {
  const probes = probesOf(needle);
  const bit = (hash: number) => sql`(${hash}::int % (8 * octet_length(signature)))`;
  const first = probes
    .slice(0, PROBES_BY_THE_BYTE)
    .map((hash) => sql`WHEN get_bit(substr(signature, ${bit(hash)} / 8 + 1, 1), ${hash % 8}::int) = 0 THEN FALSE`);
  const rest = probes.slice(PROBES_BY_THE_BYTE).map((hash) => sql`get_bit(whole, ${bit(hash)}) = 1`);
  // OFFSET keeps the subquery apart, or each test would fetch the signature again.
  return sql`CASE WHEN signature IS NULL THEN TRUE ${join([sql.empty, ...first], " ")}
    ELSE (SELECT ${join([sql`TRUE`, ...rest], " AND ")} FROM (SELECT substr(signature, 1) AS whole OFFSET 0) fetched) END`;
}
