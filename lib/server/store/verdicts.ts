import { groupBy, inPiecesOf } from "@/lib/common/lists";
import type { SavedVerdict } from "@/lib/derive/verdicts";
import { columns, computed, type Queryable, sql } from "@/lib/server/db";
import { insertRows, storableJson, together } from "@/lib/server/db/rows";
import { insertRebuilds } from "./queue";

const PER_STATEMENT = 2000;

/** Each session's saved verdicts from a time on. */
export async function readVerdicts(
  db: Queryable,
  starts: { sessionId: string; from: Date }[],
): Promise<Map<string | undefined, SavedVerdict[]>> {
  const wanted = starts.map(({ sessionId, from }) => sql`(session_id = ${sessionId} AND at >= ${from})`);
  const rows = await db.query(sql`
    SELECT ${columns("verdicts", "sessionId", "key", "verdict")},
      ${computed<{ at: number }>({ at: sql`(extract(epoch FROM at) * 1000)::float8` })}
    FROM verdicts WHERE ${sql.join(wanted, " OR ")}`);
  return groupBy(rows, (row) => row.sessionId);
}

export async function insertVerdicts(db: Queryable, sessionId: string, verdicts: SavedVerdict[]): Promise<void> {
  for (const piece of inPiecesOf(PER_STATEMENT, verdicts)) {
    const rows = piece.map((verdict) => ({ sessionId, ...verdict }));
    await db.query(sql`${insertRows("verdicts", rows)} ON CONFLICT DO NOTHING`);
  }
}

export async function expireVerdictTexts(tx: Queryable, sessionId: string, through: Date): Promise<void> {
  await tx.query(sql`
    UPDATE verdicts SET verdict = verdict - 'text'
    WHERE session_id = ${sessionId} AND at <= ${through} AND verdict -> 'text' IS NOT NULL`);
}

/** `mask` returns a text that it leaves alone. */
export async function maskVerdictTexts(db: Queryable, sessionId: string, mask: (text: unknown) => unknown) {
  const withText = sql`session_id = ${sessionId} AND verdict -> 'text' IS NOT NULL`;
  const rows = await db.query(sql`
    SELECT ${columns("verdicts", "key")}, ${computed<{ text: unknown }>({ text: sql`verdict -> 'text'` })}
    FROM verdicts WHERE ${withText}`);
  const changed = rows.flatMap(({ key, text }) => {
    const masked = mask(text);
    return masked === text ? [] : [[key, masked]];
  });
  if (changed.length === 0) return;
  const update = sql`
    UPDATE verdicts v SET verdict = jsonb_set(verdict, '{text}', masked.value)
    FROM jsonb_each(${storableJson(Object.fromEntries(changed))}::jsonb) masked WHERE ${withText} AND v.key = masked.key`;
  await db.query(together([update, insertRebuilds([sessionId])]));
}
