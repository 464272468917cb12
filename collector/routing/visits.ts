/** The working folders of a session and its subagents, each with the time when it was first there. */
export type Visits = Record<string, number>;

export function noteVisit(visits: Visits, folder: string | undefined, atMs: number): void {
  if (folder && atMs < (visits[folder] ?? Infinity)) visits[folder] = atMs;
}
