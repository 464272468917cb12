import pg from "pg";

/** What a new connection learns of another one's statement. */
export type Activity = "working" | "idle" | "unknown" | "unreachable";

/** A backend that waits for its client, which hears nothing from it, is not working. */
const LOOK = `
  SELECT current_setting('track_activities')::boolean AS "isTracked",
    ARRAY(SELECT substring(query FROM '^/[*] \\w+ [*]/') FROM pg_stat_activity
      WHERE state = 'active' AND wait_event_type IS DISTINCT FROM 'Client') AS working`;

/** An idle one holds no lock, and behind PgBouncer it is no longer ours. */
const END_ABANDONED = `
  SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE state <> 'idle' AND query ^@ ANY($1::text[])`;

type Sight = Set<string> | "unknown" | "unreachable";

/** Asks Postgres about tagged connections. It connects outside the pool, all of which may be silent. */
export function createActivityCheck(config: pg.ClientConfig, timeoutMs: number) {
  const abandoned = new Set<string>();
  let looking: Promise<Sight> | undefined;

  async function look(): Promise<Sight> {
    const client = new pg.Client({ ...config, connectionTimeoutMillis: timeoutMs, query_timeout: timeoutMs });
    client.on("error", () => {});
    let isConnected = false;
    try {
      await client.connect();
      isConnected = true;
      const [row] = (await client.query<{ isTracked: boolean; working: string[] }>(LOOK)).rows;
      const tags = [...abandoned];
      if (tags.length > 0) await client.query(END_ABANDONED, [tags]);
      for (const tag of tags) abandoned.delete(tag);
      return row?.isTracked ? new Set(row.working) : "unknown";
    } catch (error) {
      // A refusal, such as for too many connections, comes from a server that is alive.
      return isConnected || error instanceof pg.DatabaseError ? "unknown" : "unreachable";
    } finally {
      // Says goodbye, and waits for none.
      void client.end();
      client.connection.stream.destroy();
    }
  }

  function sharedLook(): Promise<Sight> {
    looking ??= look().finally(() => {
      looking = undefined;
    });
    return looking;
  }

  return {
    async of(tag: string): Promise<Activity> {
      const sight = await sharedLook();
      if (typeof sight === "string") return sight;
      return sight.has(tag) ? "working" : "idle";
    },
    /** Postgres may never hear that the connection was closed, so its backend is ended now or at a later look. */
    abandon(tag: string): void {
      abandoned.add(tag);
      void sharedLook();
    },
  };
}
