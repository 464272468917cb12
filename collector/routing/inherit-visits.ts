import { statSync } from "node:fs";
import { attempt } from "@/lib/common/errors";
import { findForkParents } from "../transcripts/fork-parents";
import { readVisits } from "../transcripts/session-files";
import { readSession } from "../uploader/sessions";
import { noteVisit, type Visits } from "./visits";

/** Files are dated by a coarser clock than rows. */
const CLOCK_TICK_MS = 20;

/**
 * A fork has been wherever its parent had been until then. Its own file does not tell, because Claude Code writes the
 * fork's folder into every row that it copies. False if the file may gain more copies, so that this is to be asked again.
 */
export async function inheritVisits(transcript: string, visits: Visits): Promise<boolean> {
  // Where a file system does not say when a file was made, all of the parent's folders count.
  const forkedMs = attempt(() => statSync(transcript).birthtimeMs) || Infinity;
  const { transcripts, isComplete } = await findForkParents(transcript, forkedMs);
  for (const [id, path] of transcripts) {
    const parent = readSession(id).visits;
    if (path) await readVisits(path, {}, parent);
    for (const [folder, atMs] of Object.entries(parent))
      if (atMs <= forkedMs + CLOCK_TICK_MS) noteVisit(visits, folder, atMs);
  }
  return isComplete;
}
