import { columns, type Queryable, sql } from "@/lib/server/db";
import { pseudonymOf } from "../deletion/pseudonym";

/** Each table with the column that says when an owner shut a row out. */
const WITHDRAWALS = [
  [sql`tokens`, sql`revoked_at`],
  [sql`people`, sql`suspended_at`],
] as const;

/** Shuts out again, in restored rows, who and what was shut out. */
export type WithdrawAgain = (tx: Queryable) => Promise<unknown>;

/** A deleted person leaves only a pseudonym in the audit log. They come back with their sessions, but suspended. */
async function noteDeletedPeople(db: Queryable): Promise<WithdrawAgain> {
  const deleted = await db.query(sql`
    SELECT ${columns("audit_entries", "target")} FROM audit_entries WHERE action = 'person.deleted'`);
  return async (tx) => {
    const people = await tx.query(sql`SELECT ${columns("people", "id")} FROM people WHERE suspended_at IS NULL`);
    const ids = people.map(({ id }) => id).filter((id) => deleted.some(({ target }) => target === pseudonymOf(id)));
    return tx.query(sql`UPDATE people SET suspended_at = now() WHERE id = ANY(${ids})`);
  };
}

export async function noteWithdrawnAccess(db: Queryable): Promise<WithdrawAgain> {
  const updates = [await noteDeletedPeople(db)];
  for (const [table, column] of WITHDRAWALS) {
    const rows = await db.query(sql`SELECT id, ${column} AS at FROM ${table} WHERE ${column} IS NOT NULL`);
    updates.push((tx) =>
      tx.query(sql`
        UPDATE ${table} t SET ${column} = noted.at
        FROM jsonb_to_recordset(${JSON.stringify(rows)}::jsonb) AS noted (id text, at timestamptz)
        WHERE t.id = noted.id AND t.${column} IS NULL`),
    );
  }
  return async (tx) => {
    for (const update of updates) await update(tx);
  };
}
