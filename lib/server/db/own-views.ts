import { computed } from "./columns";
import { raw, sql } from "./sql";
import type { Queryable } from "./types";

/** The setting that says why the last start made no views. */
export const VIEWS_PROBLEM = "viewsProblem";

/** Comments tell Hookscope's objects from anyone else's. A schema's names the tables' schema, a view's its version. */
export const SCHEMA_MARK = sql`'The views of Hookscope in ' || current_schema()`;
export const VIEW_MARK = "Hookscope view ";

interface OwnView {
  /** With its schema. */
  name: string;
  version: string;
  columns: string[];
  /** A select list of NULLs that has the view's columns. */
  nulls: string;
}

const ofColumns = (aggregate: string) =>
  raw(`(SELECT ${aggregate} FROM pg_attribute WHERE attrelid = c.oid AND attnum > 0)`);

/** The views that Hookscope made and that this user may replace. */
export function listOwnViews(db: Queryable): Promise<OwnView[]> {
  return db.query(sql`
    SELECT ${computed<OwnView>({
      name: sql`format('%I.%I', nspname, relname)`,
      version: sql`replace(obj_description(c.oid, 'pg_class'), ${VIEW_MARK}, '')`,
      columns: ofColumns("array_agg(attname::text ORDER BY attnum)"),
      nulls: ofColumns(`string_agg(format('NULL::%s%s AS %I', format_type(atttypid, atttypmod),
        ' COLLATE ' || nullif(attcollation, 0)::regcollation, attname), ', ' ORDER BY attnum)`),
    })}
    FROM pg_namespace n JOIN pg_class c ON relnamespace = n.oid
    WHERE nspname IN ('figures', 'content') AND obj_description(n.oid, 'pg_namespace') = ${SCHEMA_MARK}
      AND relkind = 'v' AND pg_has_role(relowner, 'USAGE')
      AND starts_with(obj_description(c.oid, 'pg_class'), ${VIEW_MARK})`);
}

/** A cast that fails when it is read, since an empty view would pass for "nothing happened". */
const FAILS = "'Hookscope is being upgraded. The views return once it has started.'::text::boolean";

/**
 * Postgres will not drop or change a column that a view reads. Dropping the views would lose their grants and all that
 * is built on them, so they keep their columns and read no table until `installViews` runs.
 */
export async function detachViews(tx: Queryable): Promise<void> {
  for (const { name, nulls, version } of await listOwnViews(tx)) {
    if (version === "detached") continue;
    await tx.query(
      raw(`CREATE OR REPLACE VIEW ${name} AS SELECT ${nulls} WHERE ${FAILS};
        COMMENT ON VIEW ${name} IS '${VIEW_MARK}detached'`),
    );
  }
}
