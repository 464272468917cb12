import path from "node:path";

/** The bridge has no authentication, so all of this sits in a folder that only its owner can enter. */
export function embeddedLayout(home: string) {
  const folder = path.resolve(home, "database");
  return {
    folder,
    data: path.join(folder, "data"),
    socket: path.join(folder, "socket"),
    lock: path.join(folder, "lock"),
    /** The homes of temporary copies. Whoever uses one holds the lock that has its name and `.lock`. */
    copies: { backup: path.join(folder, "copy"), query: path.join(folder, "query-copy") },
  };
}

/** The database process's one message to its parent. On `retry` it exits, and the parent looks again. */
export type StartReport =
  | { state: "ready" }
  | { state: "retry" }
  | { state: "failed"; message: string }
  /** The data is sound, and not for this version. */
  | { state: "refused"; message: string };
