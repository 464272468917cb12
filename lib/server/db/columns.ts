import { columnOf, type Row, type TableName } from "./schema";
import { join, raw, type Select, type Sql, sql } from "./sql";

// The parts of a select list. `sql` adds up their types, so they belong only in a list that the statement returns.

type Field<Table extends TableName> = keyof Row<Table> & string;

type Picked<From, Item extends string> = {
  [Each in Item as Each extends `${string} AS ${infer Name}` ? Name : Each]: From[keyof From &
    (Each extends `${infer Source} AS ${string}` ? Source : Each)];
};

/** Stored columns, typed by the schema: `columns("sessions s", "sessionId AS id", "title")`. */
export function columns<Table extends TableName, Item extends Field<Table> | `${Field<Table>} AS ${string}`>(
  table: Table | `${Table} ${string}`,
  ...items: Item[]
): Select<Picked<Row<Table>, Item>> {
  const alias = table.split(" ").at(-1);
  const list = items.map((item) => {
    const [field = item, name = field] = item.split(" AS ");
    return `${alias}.${columnOf(field)} AS "${name}"`;
  });
  return raw(list.join(", "));
}

/** Columns from the optional side of an outer join. */
export const orNull = <Found>(list: Select<Found>) => list as Select<{ [Name in keyof Found]: Found[Name] | null }>;

/** What Postgres works out, whose types only the author knows: computed<{ n: number }>({ n: sql`count(*)` }). */
export function computed<Values>(expressions: Record<keyof NoInfer<Values>, Sql>): Select<Values> {
  return join(Object.entries<Sql>(expressions).map(([name, expression]) => sql`${expression} AS ${raw(`"${name}"`)}`));
}

export const countAs = <Name extends string>(name: Name): Select<Record<Name, number>> => raw(`count(*) AS "${name}"`);
