import type { Fact, FactPlace, Statement } from "@/lib/model/fact";
import type { RecordLine, Source } from "@/lib/model/record";
import type { Adapter, Labels } from "./adapter";
import { collectorAdapter } from "./collector";
import { hookAdapter } from "./hook";
import { otlpAdapter } from "./otlp";
import { transcriptAdapter } from "./transcript";

/** Raise this with any change to what an adapter yields: stored payloads are then read again. */
export const ADAPTER_VERSION = 4;

const ADAPTERS: Record<Source, Adapter> = {
  hook: hookAdapter,
  transcript: transcriptAdapter,
  otlp: otlpAdapter,
  collector: collectorAdapter,
};

export const sessionFieldOf = (source: Source): string => ADAPTERS[source].sessionField;

export const labelsOf = ({ source = "hook", payload }: RecordLine): Labels => ADAPTERS[source].labels(payload);

/** Tool results follow their call into a fork, and the rest are in no figure, so they need no id of their own. */
const WITHOUT_TRANSCRIPT_ID = new Set<Statement["kind"]>(["result", "seen", "row"]);

/** A transcript names the branch of its own day; the collector knows only today's. */
const placeOf = ({ context }: RecordLine, own: FactPlace | undefined): FactPlace =>
  Object.assign({}, context, own, { branch: own?.branch ?? context?.branch });

/** Every record yields at least one fact, and the first carries its place, unless the record is not read. */
export function factsOf(line: RecordLine): Fact[] {
  const source = line.source ?? "hook";
  const adapter = ADAPTERS[source];
  const { promptId, agentId, transcriptId, place, follows } = adapter.origin(line.payload);
  const statements = adapter.statements(line.payload);
  if (statements.length === 0) statements.push({ kind: "seen" });
  const at = Date.parse(line.at);
  return statements.map((statement, index) =>
    Object.assign(statement, {
      recordId: line.id,
      at,
      source,
      promptId,
      agentId,
      transcriptId: WITHOUT_TRANSCRIPT_ID.has(statement.kind) ? undefined : transcriptId,
      place: index === 0 && statement.kind !== "row" ? placeOf(line, place) : undefined,
      follows: index === 0 ? follows : undefined,
    }),
  );
}
