import { counted, escapeControls, printable } from "@/lib/common/wording";
import type { Result } from "./read-only";
import { isNumber, toJson, toText } from "./values";

/** A longer value is printed whole, but does not widen its column. */
const MAX_COLUMN_CHARS = 80;

function cellsOf<Cell>({ fields, rows }: Result, cell: (value: string | null, type: number) => Cell): Cell[][] {
  return rows.map((row) => fields.map(({ dataTypeID }, at) => cell(row[at] ?? null, dataTypeID)));
}

const onOneLine = (text: string) => printable(text.replace(/\r?\n/g, "↵").replaceAll("\t", " "));

export function asTable(result: Result): string {
  const { fields, rows } = result;
  const head = fields.map(({ name }) => onOneLine(name));
  const body = cellsOf(result, (value, type) => (value === null ? "—" : onOneLine(toText(value, type))));
  const columns = fields.map(({ dataTypeID }, at) => ({
    width: body.reduce(
      (most, row) => Math.max(most, Math.min(row[at]?.length ?? 0, MAX_COLUMN_CHARS)),
      head[at]?.length ?? 0,
    ),
    isFigure: rows.some((row) => isNumber(row[at] ?? "", dataTypeID)),
  }));
  const line = (row: string[]) =>
    columns
      .map(({ width, isFigure }, at) => (isFigure ? row[at]?.padStart(width) : row[at]?.padEnd(width)))
      .join("  ")
      .trimEnd();
  const rule = columns.map(({ width }) => "-".repeat(width));
  return `${[head, rule, ...body].map(line).join("\n")}\n(${counted(rows.length, "row")})\n`;
}

export async function asCsv(result: Result): Promise<string> {
  const { csvLines } = await import("@/lib/server/http/csv");
  const body = cellsOf(
    result,
    (value, type) => value && (isNumber(value, type) ? { digits: value } : toText(value, type)),
  );
  const text = csvLines([result.fields.map(({ name }) => name), ...body]);
  return process.stdout.isTTY ? text.split(/\r?\n/).map(printable).join("\n") : text;
}

export function asJson(result: Result): string {
  const keys = result.fields.map(({ name }) => JSON.stringify(name));
  const repeated = keys.find((key, at) => keys.indexOf(key) < at);
  if (repeated) throw new Error(`Two columns are called ${repeated}. Give each its own name with AS.`);
  const objects = cellsOf(result, toJson).map((row) => `\n{${row.map((json, at) => `${keys[at]}:${json}`).join(",")}}`);
  return escapeControls(`[${objects.join(",")}\n]\n`);
}
