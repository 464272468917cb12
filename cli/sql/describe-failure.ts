import pg from "pg";
import { messageOf } from "@/lib/common/errors";
import { printable } from "@/lib/common/wording";
import { QUERY_CANCELED } from "@/lib/server/db/user-query";
import type { Query } from "./read-only";

const CHARS_AROUND = 60;
const UNDEFINED_TABLE = "42P01";
const VIEWS_HINT = "The views are in the schemas figures and content. If they are missing, run `hookscope doctor`.";
const LOST =
  "The database went away during the query. The embedded one restarts if a query overflows its stack or cannot be cancelled.";

/** Postgres counts characters from 1. */
function pointAt(text: string, position: number): string[] {
  const chars = [...text.replaceAll(/[\t\r]/g, " ")];
  const linesBefore = chars
    .slice(0, position - 1)
    .join("")
    .split("\n");
  const before = [...(linesBefore.at(-1) ?? "")];
  const shown = before.slice(-CHARS_AROUND);
  const [rest] = chars
    .slice(position - 1, position + CHARS_AROUND)
    .join("")
    .split("\n");
  return [
    `At line ${linesBefore.length}, column ${before.length + 1}:`,
    `  ${shown.join("")}${rest}`,
    `  ${" ".repeat(shown.length)}^`,
  ];
}

function linesOf(error: unknown, { text, timeoutMs }: Query): (string | false | undefined)[] {
  if (/^Connection terminated|ECONNRESET|EPIPE/.test(messageOf(error))) return [LOST];
  if (!(error instanceof pg.DatabaseError)) return messageOf(error).split("\n");
  const { code, message, position, detail, hint } = error;
  if (code === QUERY_CANCELED && message.includes("timeout"))
    return [`The query was stopped at its time limit of ${timeoutMs / 1000} s. Narrow it, or raise --timeout.`];
  if (message.includes("multiple commands")) return ["Give one statement only."];
  const place = position ? pointAt(text, Number(position)) : [];
  return [message, ...place, detail, hint, code === UNDEFINED_TABLE && VIEWS_HINT];
}

/** Postgres quotes the value that it failed on, which may be recorded text. */
export const describeFailure = (error: unknown, query: Query): string =>
  linesOf(error, query)
    .flatMap((line) => (line ? printable(line) : []))
    .join("\n");
