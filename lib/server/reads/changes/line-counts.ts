import { inPiecesUpTo, sumOf } from "@/lib/common/lists";
import type { ChangedFile } from "@/lib/model/api/changes";
import type { JsonObject } from "@/lib/model/record";
import type { Queryable } from "@/lib/server/db";
import { readRecordsById } from "@/lib/server/store";
import { netChangeOf } from "@/lib/sources/detail/net-change";
import type { Call } from "./calls";

type Counts = Pick<ChangedFile, "added" | "removed" | "net">;

/** Bounds the payloads in memory. */
const PATCHES_AT_ONCE = 200;

export function summedCounts(edits: Call[]): Counts {
  if (edits.some(({ linesAdded }) => linesAdded === null)) return { added: null, removed: null, net: false };
  const [added, removed] = [sumOf(edits, (edit) => edit.linesAdded), sumOf(edits, (edit) => edit.linesRemoved)];
  return { added, removed, net: edits.length === 1 };
}

/** The counts of each file, given as its edits. Only a file with several needs its patches read. */
export async function countsOf(db: Queryable, sessionId: string, files: Call[][]): Promise<(edits: Call[]) => Counts> {
  const nets = new Map<Call[], Counts>();
  const composable = files.filter((edits) => edits.length > 1 && edits.every((edit) => edit.patchRecordId));
  for (const piece of inPiecesUpTo(PATCHES_AT_ONCE, composable, (edits) => edits.length)) {
    const ids = piece.flat().flatMap(({ patchRecordId }) => patchRecordId ?? []);
    const records = await readRecordsById(db, sessionId, ids);
    const payloads = new Map<string | null, JsonObject>(records.map(({ id, payload }) => [id, payload]));
    for (const edits of piece) {
      const patches = edits.map(({ patchRecordId }) => payloads.get(patchRecordId)).filter((one) => one !== undefined);
      const net = patches.length === edits.length && netChangeOf(patches);
      if (net) nets.set(edits, { ...net, net: true });
    }
  }
  return (edits) => nets.get(edits) ?? summedCounts(edits);
}
