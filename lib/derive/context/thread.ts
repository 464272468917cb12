import { groupBy, sumOf } from "@/lib/common/lists";
import {
  type ContextChange,
  type ContextEntry,
  type ContextKind,
  type ContextPart,
  type ContextStep,
  factorOf,
  LEAN_INSTRUCTIONS_TOKENS,
  PREFIX_KINDS,
} from "@/lib/model/context";
import type { Addition } from "@/lib/model/fact";
import type { RequestRow } from "@/lib/model/rows";
import { promptTokens } from "@/lib/model/usage";
import { lastPromptOf, type Response } from "../cost/responses";
import { apportion } from "./apportion";
import { type Arrival, guessTokens, repliesOf } from "./arrivals";
import { CONVERSATION_KINDS, type Held, scaled, sizeGrowth } from "./sizes";

/** Without a number, it is the sum of all the older items of its part. */
interface Item extends ContextPart, Partial<Pick<Arrival, "at" | "row" | "digest">> {
  number?: number;
  tokens: number;
}

/** What the main thread's context carries from one segment to the next. Its size does not grow with the session. */
export interface ContextState {
  items: Item[];
  /** How many items have entered. */
  entered: number;
  waiting: Arrival[];
  changes: ContextChange[];
  model?: string;
  /** Tokens for each one that `guessTokens` expects. */
  density: number;
  prefix?: { parts: Addition[]; asSent: boolean; isNew: boolean };
  /** The digests of the older items that are files. */
  filesRead: number[];
  /** The items are the parent's, and no step has listed them yet. */
  isInherited?: true;
}

/** The items that are added up together. */
export interface PartSum extends ContextPart {
  key: string;
  tokens: number;
  /** What instruction files have beyond a lean size. */
  excessTokens: number;
}

export interface Request {
  step: ContextStep;
  /** What it had sent before. */
  earlier: PartSum[];
  added: PartSum[];
}

/** A compaction keeps the last few rows, so the newest items stay apart. */
const ITEMS_APART = 8;
const MOST_FILES_READ = 200;
const MOST_WAITING = 100;

export const emptyContext = (): ContextState => ({
  items: [],
  entered: 0,
  waiting: [],
  changes: [],
  density: 1,
  filesRead: [],
});

/** An attached file's path would make a part of every file. */
const partOf = ({ kind, name, label }: ContextPart): ContextPart => ({
  kind,
  name,
  label: kind === "file" ? undefined : label,
});

const keyOf = ({ kind, name, label }: ContextPart): string => `${kind} ${name} ${kind === "file" ? "" : label}`;

function sumOfItem(item: Item): PartSum {
  const excessTokens = item.kind === "instructions" ? Math.max(0, item.tokens - LEAN_INSTRUCTIONS_TOKENS) : 0;
  return Object.assign(partOf(item), { key: keyOf(item), tokens: item.tokens, excessTokens });
}

/** Two of these stay two once their paths or commands are gone. */
const TOLD_BY_LABEL: ContextKind[] = ["instructions", "file", "hook"];

/** A skill's body belongs with the call that launched it, and Claude Code's notes come by the dozen. */
function joined(arrivals: Arrival[]): Arrival[] {
  if (arrivals.length < 2) return arrivals;
  const same = groupBy(arrivals.entries(), ([index, { kind, name, span }]) =>
    TOLD_BY_LABEL.includes(kind) ? `${index}` : `${kind} ${name} ${span}`,
  );
  return Array.from(same.values(), (own) =>
    Object.assign(own[0][1], { tokens: sumOf(own, ([, { tokens }]) => tokens) }),
  );
}

/** Follows one thread's context in time order. A request costs work for each part, however many items there are. */
export class ThreadContext implements Held {
  private readonly state: ContextState;
  private parts = new Map<string, PartSum>();
  private filesRead = new Set<number>();
  private inherited: ContextEntry[] | undefined;

  constructor(before: ContextState) {
    this.state = structuredClone(before);
    if (before.isInherited) this.inherited = before.items.map(({ kind, name, tokens }) => ({ kind, name, tokens }));
    this.addUp();
  }

  tokens(kinds?: readonly ContextKind[]): number {
    let sum = 0;
    for (const { kind, tokens } of this.parts.values()) if (!kinds || kinds.includes(kind)) sum += tokens;
    return sum;
  }

  change(change: ContextChange): void {
    const { state } = this;
    for (const item of state.items) item.tokens *= factorOf(change, item.kind, item.number);
    state.items = state.items.filter(({ tokens }) => tokens > 0);
    state.changes.push(change);
    // There is no telling which of the results were cleared.
    if ((change.factors?.tool_result ?? 1) < 1) {
      state.filesRead = [];
      for (const item of state.items) item.digest = undefined;
    }
    this.addUp();
  }

  arrive(arrival: Arrival): void {
    this.state.waiting.push(arrival);
  }

  /** A snapshot is a record of the prompt and not quite what was sent, so it stands in only where nothing better is. */
  setPrefix(parts: Addition[], asSent: boolean): void {
    const { prefix } = this.state;
    if (prefix?.asSent && !asSent) return;
    if (JSON.stringify(parts) !== JSON.stringify(prefix?.parts)) this.state.prefix = { parts, asSent, isNew: true };
  }

  compact(at: number, keptRows: readonly string[] = []): void {
    const { state } = this;
    const rows = new Set<string | undefined>(keptRows);
    const kept = state.items.flatMap(({ row, number }) => (rows.has(row) && number !== undefined ? number : []));
    this.change({ ...scaled(CONVERSATION_KINDS, 0), kept });
    // The summary, and what hooks add to it, are stamped before the compaction's end.
    const isNew = ({ kind, name }: Arrival) => kind === "summary" || (kind === "hook" && name === "SessionStart");
    state.waiting = state.waiting.filter((arrival) => rows.has(arrival.row) || isNew(arrival));
    this.arrive({ kind: "summary", at, tokens: guessTokens(0) });
  }

  rewind(from: number, until: number): void {
    const { state } = this;
    const isTakenBack = ({ kind, at = 0 }: Item) => at >= from && at < until && !PREFIX_KINDS.includes(kind);
    state.waiting = state.waiting.filter((arrival) => !isTakenBack(arrival));
    const dropped = state.items.filter(isTakenBack).flatMap(({ number }) => number ?? []);
    if (dropped.length > 0) this.change({ dropped });
  }

  respond(response: Response, row: RequestRow): Request {
    const { state } = this;
    const contextTokens = promptTokens(lastPromptOf(response));
    const hasNewPrefix = state.model === undefined || state.prefix?.isNew === true || row.rewrittenTokens > 0;
    const hasNewModel = state.model !== undefined && state.model !== row.model;
    const { arrivals, density = 1 } = sizeGrowth(this, {
      contextTokens,
      arrivals: this.takeArrivals(response.at),
      hasNewModel,
      hasNewPrefix,
    });
    const sizes = apportion(
      Math.round(contextTokens - this.tokens()),
      arrivals.map(({ tokens }) => tokens),
    );
    // The growth less a counted reply is the size of the only other thing that arrived.
    const guesses = arrivals.filter(({ counted }) => !counted).length;
    const isDifference = guesses === 1 && arrivals.length > 1 && !hasNewPrefix && state.changes.length === 0;
    const earlier = Array.from(this.parts.values(), (part) => ({ ...part }));
    const entries: ContextEntry[] = [];
    const added: PartSum[] = [];
    for (const [index, arrival] of arrivals.entries()) {
      const tokens = sizes[index] ?? 0;
      if (tokens <= 0) continue;
      const { name, label, span, at, digest } = arrival;
      const kind = digest !== undefined && this.filesRead.has(digest) ? "reread" : arrival.kind;
      const measured = (arrival.counted ? !arrival.split : isDifference) || undefined;
      const item = { kind, name, label, tokens, number: state.entered++, at, row: arrival.row, digest };
      entries.push({ kind, name, label, span, tokens, measured });
      state.items.push(item);
      added.push(this.count(item));
    }
    const changes = state.changes.length > 0 ? state.changes : undefined;
    const step = { span: response.id, tokens: contextTokens, inherited: this.inherited, changes, added: entries };
    this.inherited = undefined;
    Object.assign(state, { model: row.model, density: state.density * density, changes: [], isInherited: undefined });
    state.waiting = repliesOf(response);
    return { step, earlier, added };
  }

  /** With all but the newest items added up by part. */
  endState(): ContextState {
    const { state } = this;
    if (state.isInherited) return state;
    const older = state.items.slice(0, -ITEMS_APART);
    // Each instruction file's own size is needed to tell whether it is too long.
    const files = older.filter(({ kind }) => kind === "instructions");
    const byPart = groupBy(older, (item) => (item.kind === "instructions" ? undefined : keyOf(item)));
    const sums = Array.from(byPart.values(), (own) => ({
      ...partOf(own[0]),
      tokens: sumOf(own, (item) => item.tokens),
    }));
    const filesRead = [...state.filesRead, ...older.flatMap(({ digest }) => digest ?? [])].slice(-MOST_FILES_READ);
    // Where no request has counts, as behind some gateways, nothing ever stops waiting.
    return {
      ...state,
      waiting: state.waiting.slice(-MOST_WAITING),
      items: [...sums, ...files, ...state.items.slice(-ITEMS_APART)],
      filesRead,
    };
  }

  /** What a fork starts with. It may be shared when its parent is not, so it takes no path, command or span. */
  forkState(): ContextState {
    const { items, waiting } = this.state;
    return {
      ...this.state,
      items: items.map((item, number) => ({ ...item, number, label: undefined })),
      entered: items.length,
      waiting: waiting.map((arrival) => ({ ...arrival, label: undefined, span: undefined })),
      changes: [],
      isInherited: true,
    };
  }

  private takeArrivals(at: number): Arrival[] {
    const { waiting, prefix, density } = this.state;
    const parts = prefix?.isNew ? prefix.parts : [];
    if (prefix?.isNew && this.parts.size > 0) this.change(scaled(PREFIX_KINDS, 0));
    if (prefix) prefix.isNew = false;
    const opening = parts.map(({ kind, name, chars }): Arrival => ({ kind, name, at, tokens: guessTokens(chars) }));
    const arrivals = joined([...opening, ...waiting]);
    for (const arrival of arrivals) if (!arrival.counted) arrival.tokens *= density;
    return arrivals;
  }

  private count(item: Item): PartSum {
    const own = sumOfItem(item);
    const sum = this.parts.get(own.key);
    if (sum) {
      sum.tokens += own.tokens;
      sum.excessTokens += own.excessTokens;
    } else this.parts.set(own.key, { ...own });
    if (item.digest !== undefined) this.filesRead.add(item.digest);
    return own;
  }

  private addUp(): void {
    this.parts = new Map();
    this.filesRead = new Set(this.state.filesRead);
    for (const item of this.state.items) this.count(item);
  }
}
