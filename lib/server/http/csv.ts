import { stringify } from "csv-stringify/sync";
import { downloadResponse } from "./download";

/** `digits` is a number that a double may not hold exactly. */
export type CsvCell = string | number | { digits: string } | boolean | null | undefined;
/** Header text to the cell it takes from a row. Null and undefined become an empty cell. */
export type CsvColumns<Row> = Record<string, (row: Row) => CsvCell>;

/** A spreadsheet runs a cell that starts like a formula, so such text gets an apostrophe. Numbers stay numbers. */
const asText = (text: string): string => (/^(\s*[=+\-@＝＋－＠]|[\t\r\n])/.test(text) ? `'${text}` : text);

export function csvLines(rows: CsvCell[][]): string {
  return stringify(rows, {
    record_delimiter: "windows",
    // Some locales split on semicolons and tabs, where a formula could start in the middle of a cell.
    quoted_match: /[;\t\r\n]/,
    cast: { string: asText, boolean: String, object: ({ digits }) => String(digits) },
  });
}

// The byte order mark makes Excel read the file as UTF-8.
const header = <Row>(columns: CsvColumns<Row>) => `\uFEFF${csvLines([Object.keys(columns)])}`;
const body = <Row>(columns: CsvColumns<Row>, rows: readonly Row[]) =>
  csvLines(rows.map((row) => Object.values(columns).map((cell) => cell(row))));

type Pages<Row> = Iterable<readonly Row[]> | AsyncIterable<readonly Row[]>;

/** A CSV download that holds one page of rows in memory at a time. Pass `[rows]` when all are at hand. */
export function csvResponse<Row>(fileName: string, columns: CsvColumns<Row>, pages: Pages<Row>): Response {
  async function* chunks() {
    yield header(columns);
    for await (const rows of pages) yield body(columns, rows);
  }
  return downloadResponse(fileName, "text/csv", chunks());
}
