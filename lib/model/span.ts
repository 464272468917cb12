import type { z } from "zod";
import type { spanSchema } from "./api/span";

/** One row of a timeline. A field that does not apply is absent; one that applies but is unknown is null. */
export type Span = z.infer<typeof spanSchema>;
export type SpanKind = Span["kind"];
export type SpanStatus = Span["status"];

/** The parts of a tool's input that permission rules look at. */
export interface CallTarget {
  command?: string;
  path?: string;
  url?: string;
  /** A skill or a subagent type. */
  name?: string;
  /** The input's other plain fields, for `Tool(param:value)` rules. Null stands for free text, which is not kept here. */
  params?: Record<string, string | null>;
}

/** What a call is aimed at, whatever its options. */
export function withoutParams({ params: _params, ...aim }: CallTarget = {}): CallTarget | undefined {
  return Object.values(aim).some((part) => part !== undefined) ? aim : undefined;
}

/** A span as stored: with what search, the rule tester and the side panel need. */
export interface StoredSpan extends Span {
  recordIds: string[];
  /** Searchable content in full: the prompt, the error, the block's reason. */
  text?: string;
  target?: CallTarget;
  /** A call's skill or subagent type, or a command's skill. Unlike the target, it outlives the content. */
  detail?: string;
  cwd?: string;
}

/** The name of a response by the advisor, a second model that the main one consults. */
export const ADVISOR = "Advisor";
/** The name of a request that the API's safeguards declined. Any reply in its records is another model's. */
export const DECLINED_REQUEST = "Declined request";

/** When the rows after a span could begin. */
export const heldUntil = ({ startMs, foregroundMs, durationMs }: Span): number =>
  startMs + (foregroundMs ?? durationMs ?? 0);

export const isFailedCall = ({ kind, status }: Span): boolean => kind === "tool" && status === "failed";

/** What arrived in the user's turn, whether or not it opened one. */
export const isPrompt = ({ kind }: Pick<Span, "kind">): boolean => kind === "prompt" || kind === "queued";

/** Something that a person or the model said. The event that ends a turn carries its last reply. */
export const isMessage = ({ kind, name, status }: Span): boolean =>
  isPrompt({ kind }) || kind === "response" || (kind === "event" && name === "Stop" && status === "ok");

/** A call's path is given from the session's folder, where it lies within it. */
export const summaryFrom = (cwd: string | null | undefined, { kind, summary }: Span): string | undefined =>
  kind === "tool" && cwd && summary?.startsWith(`${cwd}/`) ? summary.slice(cwd.length + 1) : summary;
