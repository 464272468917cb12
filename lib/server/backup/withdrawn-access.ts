import { pseudonymOf } from "../data/pseudonym";
import { type Queryable, sql } from "../db";

/** Each table with the column that says when an owner shut a row out. */
const WITHDRAWALS = [
  [sql`tokens`, sql`revoked_at`],
  [sql`people`, sql`suspended_at`],
] as const;

/** A deleted person leaves only a pseudonym in the audit log. They come back with their sessions, but suspended. */
async function noteDeletedPeople(tx: Queryable): Promise<() => Promise<unknown>> {
  const deleted = await tx.query<{ target: string }>(sql`
    SELECT target FROM audit_entries WHERE action = 'person.deleted'`);
  return async () => {
    const people = await tx.query<{ id: string }>(sql`SELECT id FROM people WHERE suspended_at IS NULL`);
    const ids = people.map(({ id }) => id).filter((id) => deleted.some(({ target }) => target === pseudonymOf(id)));
    return tx.query(sql`UPDATE people SET suspended_at = now() WHERE id = ANY(${ids})`);
  };
}

/** Notes who and what has been shut out, and gives the step that shuts them out again in the restored rows. */
export async function noteWithdrawnAccess(tx: Queryable): Promise<() => Promise<void>> {
  const updates = [await noteDeletedPeople(tx)];
  for (const [table, column] of WITHDRAWALS) {
    const rows = await tx.query(sql`SELECT id, ${column} AS at FROM ${table} WHERE ${column} IS NOT NULL`);
    updates.push(() =>
      tx.query(sql`
        UPDATE ${table} t SET ${column} = noted.at
        FROM jsonb_to_recordset(${JSON.stringify(rows)}::jsonb) AS noted (id text, at timestamptz)
        WHERE t.id = noted.id AND t.${column} IS NULL`),
    );
  }
  return async () => {
    for (const update of updates) await update();
  };
}
