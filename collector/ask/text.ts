import stripAnsi from "strip-ansi";
import { printable } from "@/lib/common/wording";
import { describeMoney, type MoneyQualifiers } from "@/lib/display/money";

/** A line that does not apply is false, null or undefined. */
export type Line = string | false | null | undefined;

/** What the commands print and the MCP tools return. */
export interface Reply {
  /** The API's own answer, for `--json`. */
  json: unknown;
  lines: Line[];
  nextCursor: string | null;
}

const LINE_CHARS = 1000;

/** Unicode's tag characters spell text that a model reads and a person cannot see. */
const harmless = (text: string) => printable(text).replace(/[\u{E0000}-\u{E007F}\p{Zl}\p{Zp}]/gu, "\uFFFD");

const cut = (text: string, chars: number) =>
  text.length > chars ? `${text.slice(0, chars - 1).replace(/\p{Surrogate}$/u, "")}…` : text;

/** Recorded text as a part of one line. */
export const clip = (text: string, chars = 200): string => cut(stripAnsi(text).replace(/\s+/g, " ").trim(), chars);

/** Every line leaves through here, so no recorded text can begin a line of its own or steer a terminal. */
export const toText = (lines: Line[]): string =>
  lines.flatMap((line) => (typeof line === "string" ? harmless(cut(line, LINE_CHARS)) : [])).join("\n");

/** A question that cannot be answered as it was put. `choices` are recorded names, and so data. */
export class Refusal extends Error {
  constructor(
    readonly reason: string,
    readonly choices: string[] = [],
  ) {
    super(toText([reason, ...choices.map((choice) => `  ${choice}`)]));
  }
}

export const dotted = (...parts: Line[]): string => parts.filter(Boolean).join(" · ");

export const indented = (...lines: Line[]): Line[] => lines.map((line) => (line ? `  ${line}` : null));

/** A heading and its lines, or nothing if there are none. */
export const section = (title: string, lines: Line[]): Line[] =>
  lines.some(Boolean) ? ["", title, ...indented(...lines)] : [];

export const cost = (usd: number | null | undefined, qualifiers: MoneyQualifiers = {}): string =>
  usd === null || usd === undefined ? "cost unknown" : describeMoney(usd, qualifiers).text;
