import type { RequestRow, SwitchRow } from "@/lib/model/rows";
import type { PriceBook } from "@/lib/pricing";
import { type CacheState, cacheAfter, type Explanation, explainWrite, isWarm, requestRowOf } from "./cache-write";
import type { Response } from "./responses";
import { settle } from "./settlement";

/** What the main thread carries from one segment to the next. */
export interface MainState {
  cache?: CacheState;
  /** The model that the next request is expected on. */
  model?: string;
  /** The model that a one-turn fallback will return to. */
  fallbackFrom?: string;
  /** The model that the last switch left. */
  left?: string;
  /** When the client last exited, until a resume accounts for it. */
  exitedAt?: number;
}

/** A headless resume announces the model it restores as a switch, from a default that never ran. */
const isChange = (row: SwitchRow): boolean => row.kind === "switch" && row.source !== "resume";

/** Of the entries before one request, the one that stands for its write: the last change of model, or else the resume. */
function standInOf(waiting: SwitchRow[]): SwitchRow | undefined {
  const lastSwitch = waiting.findLast((entry) => entry.kind === "switch");
  if (lastSwitch && isChange(lastSwitch)) return lastSwitch;
  return waiting.findLast((entry) => entry.kind === "resume") ?? lastSwitch;
}

/** Follows the main thread's cache in time order, and settles each switch and resume against the write it caused. */
export class MainThread {
  /** Switches and resumes that no hook announced. */
  readonly detected: SwitchRow[] = [];
  readonly state: MainState;
  /** Applied, and waiting for the next request. */
  private waiting: SwitchRow[] = [];
  private compactions: Response[] = [];

  constructor(
    before: MainState,
    private readonly prices: PriceBook,
  ) {
    this.state = { ...before };
  }

  apply(row: SwitchRow): void {
    const { state } = this;
    this.detectFlag(row);
    if (row.kind === "resume") state.exitedAt = undefined;
    else {
      const chosen = isChange(row) && row.source !== "fallback";
      row.roundTrip = chosen && row.toName !== undefined && row.toName === state.left;
      if (chosen) state.left = row.fromName;
      state.fallbackFrom = row.source === "fallback" ? row.fromName : undefined;
      state.model = row.toModel;
      if (row.source === "fallback" && state.cache) {
        row.contextTokens ??= state.cache.cachedTokens;
        row.warm ??= isWarm(state.cache, row.at);
      }
    }
    // A resume's own events can be stamped in either order.
    const last = this.waiting.at(-1);
    if (row.kind === "resume" && last?.kind === "switch" && last.source === "resume") this.waiting.splice(-1, 0, row);
    else this.waiting.push(row);
    const standIn = standInOf(this.waiting);
    for (const entry of this.waiting) entry.counted = entry === standIn;
  }

  exited(at: number): void {
    this.state.exitedAt = at;
  }

  compacted(): void {
    if (this.state.cache) this.state.cache = { ...this.state.cache, compacted: true };
  }

  /** A compaction's request sends the main thread's context, so it can write that again. */
  compact(response: Response): RequestRow {
    if (this.waiting.length > 0) this.compactions.push(response);
    return requestRowOf(response, this.state.cache, explainWrite(response, this.state.cache), this.prices);
  }

  /** Hooks show that a request was made, but no source has its usage: what waited stays an estimate. */
  workedUnseen(): void {
    this.waiting = [];
    this.compactions = [];
  }

  respond(response: Response): RequestRow {
    const before = this.state.cache;
    const settles = !this.wasInFlight(response);
    const returning = settles && this.detect(response);
    const explanation = (settles && this.explainSettlement(response, returning)) || explainWrite(response, before);
    const row = requestRowOf(response, before ?? this.announcedCache(response), explanation, this.prices);
    if (settles) this.settle(response, row);
    this.state.cache = cacheAfter(response, before);
    return row;
  }

  /** Where no earlier request was seen, what Claude Code said was cached. */
  private announcedCache(response: Response): CacheState | undefined {
    const entry = this.waiting.find(({ contextTokens }) => contextTokens);
    if (!entry?.contextTokens) return undefined;
    const at = entry.at - (entry.idleSeconds ?? 0) * 1000;
    return { at, model: entry.fromModel ?? response.model, cachedTokens: entry.contextTokens, ttl: entry.ttl ?? "5m" };
  }

  private sameModel(a: string | undefined, b: string | undefined): boolean {
    return a !== undefined && b !== undefined && this.prices.nameOf(a) === this.prices.nameOf(b);
  }

  /** A request that left before the switch is still answered by the old model. */
  private wasInFlight({ model, turn }: Response): boolean {
    const last = this.waiting.at(-1);
    const sameTurn = last !== undefined && (turn?.at ?? Infinity) < last.at;
    return sameTurn && this.sameModel(model, this.state.cache?.model) && !this.sameModel(model, last.toModel ?? model);
  }

  /** Adds the resume or switch that only the response reveals. True for the return from a fallback, which is neither. */
  private detect(response: Response): boolean {
    const { state } = this;
    const at = response.turn?.at ?? response.at;
    const entry = { at, outcome: "applied", counted: true, roundTrip: false } as const;
    if (state.exitedAt !== undefined && state.exitedAt < at && state.cache) {
      this.add({
        ...entry,
        id: `resume-${response.id}`,
        kind: "resume",
        source: "resume",
        warm: isWarm(state.cache, at),
      });
    }
    const last = this.waiting.at(-1);
    // An announced model can be a gateway's alias, which its responses spell differently.
    if (last?.kind === "switch" || !state.model || this.sameModel(state.model, response.model)) return false;
    if (this.sameModel(state.fallbackFrom, response.model)) {
      state.fallbackFrom = undefined;
      return true;
    }
    const isMidTurn = state.cache !== undefined && state.cache.at > at;
    this.add({
      ...entry,
      id: `switch-${response.id}`,
      at: last?.at ?? (isMidTurn ? response.at : at),
      kind: "switch",
      source: this.sameModel(state.model, response.fallbackFrom) ? "fallback" : last ? "flag" : "unannounced",
      fromModel: state.model,
      toModel: response.model,
      fromName: this.prices.nameOf(state.model),
      toName: this.prices.nameOf(response.model),
      contextTokens: state.cache?.cachedTokens,
      warm: state.cache && isWarm(state.cache, response.at),
      ttl: state.cache?.ttl,
    });
    return false;
  }

  /** A switch straight after a resume names the model that it was resumed with, on which nothing ran. */
  private detectFlag({ id, kind, source, fromModel, fromName, at }: SwitchRow): void {
    const resume = this.waiting.at(-1);
    if (kind !== "switch" || source === "resume" || source === "flag" || resume?.kind !== "resume") return;
    const model = this.state.fallbackFrom ?? this.state.model;
    if (!model || !fromModel || this.sameModel(model, fromModel) || this.sameModel(this.state.model, fromModel)) return;
    // A name without a price can be a gateway's alias of the same model.
    const request = { atMs: at, promptTokens: 0, fast: false, geo: undefined };
    if (![model, fromModel].every((name) => this.prices.ratesFor({ ...request, model: name }))) return;
    this.add({
      id: `flag-${id}`,
      at: resume.at,
      kind: "switch",
      source: "flag",
      outcome: "applied",
      fromModel: model,
      toModel: fromModel,
      fromName: this.prices.nameOf(model),
      toName: fromName,
      counted: true,
      roundTrip: false,
    });
  }

  private add(row: SwitchRow): void {
    this.detected.push(row);
    this.apply(row);
  }

  private explainSettlement(response: Response, returning: boolean): Explanation | undefined {
    const last = this.waiting.at(-1);
    if (!last) return returning ? { cause: "model_switch", inferred: true } : undefined;
    const hadContext = this.state.cache || this.waiting.some((entry) => entry.contextTokens);
    if (!hadContext) return undefined;
    const switched = this.waiting.some(isChange);
    const { model, cache } = this.state;
    const followsParentsSwitch = !model && cache && !this.sameModel(cache.model, response.model);
    if (!switched && followsParentsSwitch) return { cause: "model_switch", inferred: true };
    return { cause: switched ? "model_switch" : "resume", inferred: this.detected.at(-1) === last };
  }

  private settle(response: Response, row: RequestRow): void {
    const { waiting, compactions, state, prices } = this;
    state.model = response.model;
    if (waiting.length === 0) return;
    settle({ waiting, compactions, cache: state.cache, prices }, response, row);
    this.workedUnseen();
  }
}
