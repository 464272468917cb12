import { groupBy } from "@/lib/common/lists";
import { createPriceBook } from "@/lib/pricing";
import { factsOf, sessionFieldOf } from "@/lib/sources";
import { deriveSegment } from "..";
import { inOrder } from "../facts";
import { initialState } from "../segment-state";
import { splitSegments } from "../segments";
import { forkCopiesOf, isFork, totalsIn, withoutCopies } from "../session/forks";
import { extendOrigin, projectOf } from "../session/origin";

const LIST_PRICES = createPriceBook();

function transcriptOf(sessionId: string, records) {
  const facts = inOrder(records.flatMap(factsOf));
  const ids = Array.from(
    groupBy(facts, (fact) => fact.transcriptId),
    ([id, own]) => ({ id, at: own[0].at, isMessage: own.some((fact) => "messageId" in fact) }),
  );
  return { sessionId, facts, ids, origin: extendOrigin({}, facts), totals: totalsIn(facts) };
}

/** `minFacts` cuts the session into segments of at least that many facts. */
function derive(transcript, others, { prices = LIST_PRICES, minFacts = Infinity } = {}) {
  const forkCopies = forkCopiesOf(transcript, others);
  const { own, copies } = withoutCopies(transcript.facts, forkCopies);
  let state = initialState(copies, forkCopies, prices);
  const segments = splitSegments(own, minFacts).map((facts, index, all) => {
    const segment = deriveSegment(facts, state, prices, index === all.length - 1);
    state = segment.endState;
    return segment;
  });
  const rows = Object.fromEntries(
    Object.keys(segments[0].rows).map((table) => [table, segments.flatMap((segment) => segment.rows[table])]),
  );
  for (const outcome of segments.flatMap((segment) => segment.earlierBlocks))
    Object.assign(
      rows.blocks.find(({ id }) => id === outcome.id),
      outcome,
    );
  const { counts, tokens, title, ...figures } = state.summary;
  const origin = { project: projectOf(transcript.origin), parentId: forkCopies.parentId, isFork: isFork(forkCopies) };
  const session = { ...figures, ...counts, ...tokens, ...origin, title: title?.text };
  return { session, rows, spans: segments.flatMap((segment) => segment.spans), segments };
}

/** What derive yields for one session's records: its figures, its rows by table, and its spans. */
export const deriveRecords = (records, options = {}) => derive(transcriptOf("", records), [], options);

/** The same for each of one person's sessions, by id. They may be forks of each other. */
export function deriveSessions(records, options = {}) {
  const bySession = groupBy(records, ({ source = "hook", payload }) => payload[sessionFieldOf(source)]);
  // Ingest keeps the first record of each id, and a transcript repeats some rows.
  const firsts = (own) => Array.from(groupBy(own, ({ id }) => id).values(), ([first]) => first);
  const transcripts = Array.from(bySession, ([id, own]) => transcriptOf(id, firsts(own)));
  const others = (own) => transcripts.filter((other) => other !== own);
  return Object.fromEntries(transcripts.map((own) => [own.sessionId, derive(own, others(own), options)]));
}
