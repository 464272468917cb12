import { DAY_MS } from "@/lib/common/time";
import { type Sql, sql } from "@/lib/server/db";
import { ms, type Row } from "../support/report";
import type { Subject } from "../support/subject";
import { medianMs } from "../support/timing";
import { nodeStart } from "../support/yardsticks";
import { sessionIdOf } from "../workloads/hook-session";

/** Payloads of the hook events, through the view `content.events`. */
export async function* payloadQueries(subject: Subject, seed: number): AsyncGenerator<Row> {
  const { wall: yardstick } = await nodeStart();
  const timeOf = async (query: Sql) => ms(await subject.withDb((db) => medianMs(5, () => db.query(query))));
  const inSession = (number: number) => sql`content.events WHERE session_id = ${sessionIdOf(seed, number)}`;
  yield {
    measure: "One session's payloads in SQL",
    figure: await timeOf(sql`SELECT payload FROM ${inSession(1)}`),
    yardstick,
    target: { atMost: 5 },
  };
  yield {
    measure: "A field of the long session's payloads in SQL",
    figure: await timeOf(sql`SELECT payload ->> 'cwd' FROM ${inSession(0)}`),
    yardstick,
  };
  const day = sql`at >= ${new Date(Date.now() - 10 * DAY_MS)} AND at < ${new Date(Date.now() - 9 * DAY_MS)}`;
  yield {
    measure: "A field of one day's payloads in SQL, of 30 days",
    figure: await timeOf(sql`SELECT payload ->> 'cwd', count(*) FROM content.events WHERE ${day} GROUP BY 1`),
    yardstick,
  };
}
