import { explanation, howToName } from "@/lib/display/blocks/explanation";
import {
  AFTERMATH_LABELS,
  actionName,
  BLOCKERS,
  blockerOf,
  LAYER_LABELS,
  soughtSameTarget,
} from "@/lib/display/blocks/labels";
import { formatDateTime } from "@/lib/display/format";
import { blockHref } from "@/lib/display/links";
import { sessionTitle } from "@/lib/display/sessions/title";
import type { Block } from "@/lib/model/api/blocks";
import type { Aftermath, Decider } from "@/lib/model/block";
import type { Place } from "./find-session";
import { listed, narrow, type Question } from "./question";
import type { Reader } from "./reader";
import { clip, dotted, indented, type Line, type Reply } from "./text";

const MOST_CANDIDATES = 3;

function culprit(block: Block): Line[] {
  const { label, meaning } = BLOCKERS[blockerOf(block)];
  const by = `By: ${label}${block.inferred && block.by !== "unknown" ? " (inferred)" : ""}. ${meaning}`;
  if (!block.readable) return [by];
  const name = (noun: string, text: string | null, isDue: boolean) =>
    (text !== null || isDue) && `${noun}: ${clip(text ?? "unknown", 300)}`;
  const candidates = block.candidates ?? [];
  return [
    by,
    name("Rule", block.rule, block.by === "rule"),
    name("Hook", block.hook, block.by === "hook"),
    explanation(block),
    ...indented(
      ...candidates
        .slice(0, MOST_CANDIDATES)
        .map(({ text, layer, path }) => dotted(clip(text), LAYER_LABELS[layer], path)),
      candidates.length > MOST_CANDIDATES && `and ${candidates.length - MOST_CANDIDATES} more`,
    ),
    howToName(block),
  ];
}

async function aftermathOf(reader: Reader, { kind, aftermath, readable, sessionId, id }: Block): Promise<Line[]> {
  // Only a tool call has an aftermath.
  if (!aftermath) return [kind === "tool" && "Then: unknown"];
  const { label, meaning } = AFTERMATH_LABELS[aftermath];
  const { next } =
    readable && soughtSameTarget(aftermath)
      ? await reader.get("/api/v1/sessions/{id}/blocks/{blockId}", { id: sessionId, blockId: id })
      : { next: null };
  return [`Then: ${label}. ${meaning}`, ...indented(next && `${next.name}  ${clip(next.text ?? "")}`)];
}

export async function describeBlock(reader: Reader, block: Block): Promise<Line[]> {
  const { readable, reason, contentExpired } = block;
  return [
    `${formatDateTime(block.at)}  ${actionName(block)}  ${clip(block.summary ?? "")}`.trim(),
    ...indented(
      ...culprit(block),
      readable && `Reason: ${reason ? clip(reason, 400) : contentExpired ? "expired" : "none was recorded"}`,
      ...(await aftermathOf(reader, block)),
      dotted(
        `Session: ${block.sessionId.slice(0, 8)}`,
        !reader.person && block.person,
        reader.projectName(block.project),
        clip(sessionTitle({ ...block, id: block.sessionId }), 80),
      ),
      readable && reader.url + blockHref(block.sessionId, block.id),
    ),
  ];
}

export async function askBlocks(
  reader: Reader,
  { by, aftermath, ...question }: Question & { by?: Decider; aftermath?: Aftermath },
  place: Place,
): Promise<Reply> {
  const { query, heading } = await narrow(reader, question, place);
  const page = await reader.get("/api/v1/blocks", { ...query, by, aftermath, sort: "recent" });
  const items: Line[][] = [];
  for (const block of page.items) items.push(await describeBlock(reader, block));
  const title = heading("blocks, newest first", by && `by ${by}`, aftermath && AFTERMATH_LABELS[aftermath].label);
  return { json: page, lines: listed(title, items), nextCursor: page.nextCursor };
}
