import { isPrompt, type StoredSpan } from "@/lib/model/span";

/** A shorter piece of an id would match by chance, so it must be the whole id. */
export const MIN_PARTIAL_ID_CHARS = 6;

/** A summary often only repeats the start of a command or text, and those of replies are not searched. */
function ownSummary({ kind, status, text, target, summary }: StoredSpan): string | undefined {
  if (kind === "tool") return target?.command === undefined && summary !== target?.path ? summary : undefined;
  if (isPrompt({ kind })) return text === undefined ? summary : undefined;
  return kind === "subagent" || kind === "hook" || status === "failed" ? summary : undefined;
}

/** What search looks at in a span, the most telling first. The index and the matching both read this. */
export function textsOf(span: StoredSpan): string[] {
  const { kind, name, text, target } = span;
  const toolName = kind === "tool" || kind === "subagent" ? name : undefined;
  const fields = [target?.command, target?.path, target?.url, target?.name, text, ownSummary(span), toolName];
  return fields.filter((field) => field !== undefined);
}

/** A prompt's id or a tool-use id. */
export const idOf = ({ kind, id }: StoredSpan): string | undefined =>
  kind === "prompt" || kind === "tool" ? id : undefined;
