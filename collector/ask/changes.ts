import { digits } from "@/lib/common/wording";
import { changeNotes, describeChanges } from "@/lib/model/change-labels";
import type { Reader } from "./reader";
import { clip, type Line, section } from "./text";

const MOST_LINES = 15;

export async function whatChanged(reader: Reader, id: string): Promise<Line[]> {
  const changes = await reader.get("/api/v1/sessions/{id}/changes", { id });
  const groups = describeChanges(changes).flatMap(({ title, lines }) =>
    section(title, [
      ...lines.slice(0, MOST_LINES).map((line) => clip(line, 300)),
      lines.length > MOST_LINES && `and ${digits(lines.length - MOST_LINES)} more`,
    ]),
  );
  return groups.length > 0 ? [...groups, ...section("Left out of the changes", changeNotes(changes))] : [];
}
