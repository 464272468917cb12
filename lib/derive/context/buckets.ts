import { groupBy, sumOf } from "@/lib/common/lists";
import { type CarriedGroup, type ContextPart, RESULT_KINDS, type Thirds } from "@/lib/model/context";
import type { CarriedShare, ContextBucketRow, RequestRow } from "@/lib/model/rows";
import { mcpServerOf } from "@/lib/model/tool-names";
import { bucketOf, promptTokens } from "@/lib/model/usage";
import { apportion } from "./apportion";
import { type Charge, isPrefix, promptNanosOf } from "./charges";
import type { PartSum, Request } from "./thread";

/** One part of the prompts of a bucket. */
interface Tally extends ContextPart, Charge {
  owner?: { grouping: CarriedGroup; key: string };
  items: number;
  tokens: number;
  requests: number;
  excessTokens: number;
  excessNanos: number;
}

function ownerOf({ kind, name }: ContextPart): Tally["owner"] {
  if (kind === "skill") return name ? { grouping: "skill", key: name } : undefined;
  const server = name && mcpServerOf(name);
  return server ? { grouping: "mcpServer", key: server } : undefined;
}

const emptyTally = ({ kind, name, label }: ContextPart): Tally => ({
  kind,
  name,
  label,
  owner: ownerOf({ kind, name }),
  items: 0,
  tokens: 0,
  requests: 0,
  excessTokens: 0,
  excessNanos: 0,
  input: 0,
  cacheRead: 0,
  cacheWrite5m: 0,
  cacheWrite1h: 0,
  costNanos: 0,
  cacheWriteNanos: 0,
  avoidableNanos: 0,
});

function charge(tally: Tally, { tokens, excessTokens }: PartSum, each: Charge): void {
  tally.input += tokens * each.input;
  tally.cacheRead += tokens * each.cacheRead;
  tally.cacheWrite5m += tokens * each.cacheWrite5m;
  tally.cacheWrite1h += tokens * each.cacheWrite1h;
  tally.costNanos += tokens * each.costNanos;
  tally.cacheWriteNanos += tokens * each.cacheWriteNanos;
  tally.avoidableNanos += tokens * each.avoidableNanos;
  tally.excessTokens += excessTokens;
  tally.excessNanos += excessTokens * each.costNanos;
}

const sentTokens = (tally: Tally): number => tally.input + tally.cacheRead + tally.cacheWrite5m + tally.cacheWrite1h;

/** Rounded down, so that the shares never exceed the usage that they are taken from. */
const total = (tallies: Tally[], pick: (tally: Tally) => number): number => Math.floor(sumOf(tallies, pick) + 1e-6);

function sharesOf(tallies: Tally[], isPriced: boolean): CarriedShare[] {
  const byOwner = groupBy(tallies, ({ owner }) => owner && `${owner.grouping} ${owner.key}`);
  return [...byOwner.values()].flatMap((own) => {
    const sum = (field: keyof Charge | "requests") => total(own, (tally) => tally[field]);
    const results = own.filter(({ kind }) => RESULT_KINDS.includes(kind));
    const [{ owner }] = own;
    if (!owner) return [];
    return {
      ...owner,
      requests: sum("requests"),
      input: sum("input"),
      cacheRead: sum("cacheRead"),
      cacheWrite5m: sum("cacheWrite5m"),
      cacheWrite1h: sum("cacheWrite1h"),
      unpricedTokens: isPriced ? 0 : total(own, sentTokens),
      costNanos: sum("costNanos"),
      cacheWriteNanos: sum("cacheWriteNanos"),
      avoidableNanos: sum("avoidableNanos"),
      resultTokens: total(results, sentTokens),
      resultNanos: total(results, (tally) => tally.costNanos),
    };
  });
}

/** Adds up the prompts of one quarter of an hour, branch, credential and model. */
class Bucket {
  private readonly tallies = new Map<string, Tally>();
  private promptTokens = 0;
  private promptNanos: number | undefined;

  constructor(private readonly key: Pick<ContextBucketRow, "at" | "branch" | "credential" | "model">) {}

  add(row: RequestRow, { earlier, added }: Request, [prefix, old, fresh]: Thirds<Charge>): void {
    const nanos = promptNanosOf(row);
    this.promptTokens += promptTokens(row);
    if (nanos !== undefined) this.promptNanos = (this.promptNanos ?? 0) + nanos;
    for (const part of earlier) charge(this.tallyOf(part), part, isPrefix(part) ? prefix : old);
    const counted = new Set<CarriedGroup>();
    for (const part of added.toSorted((a, b) => b.tokens - a.tokens)) {
      const tally = this.tallyOf(part);
      charge(tally, part, isPrefix(part) ? prefix : fresh);
      tally.items += 1;
      tally.tokens += part.tokens;
      if (!tally.owner || counted.has(tally.owner.grouping)) continue;
      counted.add(tally.owner.grouping);
      tally.requests += 1;
    }
  }

  toRow(): ContextBucketRow {
    const { promptTokens, promptNanos } = this;
    const tallies = [...this.tallies.values()];
    const weights = tallies.map(({ costNanos }) => costNanos);
    const nanos = promptNanos === undefined ? undefined : apportion(promptNanos, weights);
    for (const [index, tally] of tallies.entries()) tally.costNanos = nanos?.[index] ?? 0;
    const shares = sharesOf(tallies, nanos !== undefined);
    const rereads = tallies.filter(({ kind }) => kind === "reread");
    return {
      ...this.key,
      promptTokens,
      promptNanos,
      kinds: tallies.map(({ kind }) => kind),
      names: tallies.map(({ name }) => name ?? null),
      labels: tallies.map(({ label }) => label ?? null),
      items: tallies.map(({ items }) => items),
      tokens: tallies.map(({ tokens }) => tokens),
      nanos,
      shares: shares.length > 0 ? shares : undefined,
      excessTokens: total(tallies, (tally) => tally.excessTokens),
      excessNanos: total(tallies, (tally) => tally.excessNanos),
      rereads: total(rereads, (tally) => tally.items),
      rereadTokens: total(rereads, sentTokens),
      rereadNanos: total(rereads, (tally) => tally.costNanos),
    };
  }

  private tallyOf(part: PartSum): Tally {
    const known = this.tallies.get(part.key);
    if (known) return known;
    const tally = emptyTally(part);
    this.tallies.set(part.key, tally);
    return tally;
  }
}

export class ContextBuckets {
  private readonly buckets = new Map<string, Bucket>();

  add(row: RequestRow, branch: string | undefined, request: Request, charges: Thirds<Charge>): void {
    const key = { at: bucketOf(row.at), branch, credential: row.credential, model: row.model };
    const name = JSON.stringify(Object.values(key));
    const bucket = this.buckets.get(name) ?? new Bucket(key);
    this.buckets.set(name, bucket);
    bucket.add(row, request, charges);
  }

  toRows(): ContextBucketRow[] {
    return Array.from(this.buckets.values(), (bucket) => bucket.toRow());
  }
}
