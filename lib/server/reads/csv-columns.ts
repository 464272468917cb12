import type { Moment } from "@/lib/model/api/cost-rows";
import type { CsvCell, CsvColumns } from "@/lib/server/http/csv";

type CellField<Row> = { [Field in keyof Row]: Row[Field] extends CsvCell ? Field : never }[keyof Row];

/** Columns are named as the API names its fields. */
export const fields = <Row>(...names: CellField<Row>[]): CsvColumns<Row> =>
  Object.fromEntries(names.map((name) => [name, (row: Row) => row[name] as CsvCell]));

export const MOMENT_COLUMNS = fields<Moment>("at", "person", "project", "branch", "sessionId", "title");
