import { TIMELINE_READY, TIMELINE_SHOWN, Viewer } from "../support/browser";
import { megabytes, ms, perSecond, type Row, type Yardstick } from "../support/report";
import type { Options, Subject } from "../support/subject";
import { elapsedMs, medianMs } from "../support/timing";
import { peakBytesWithChildren } from "../support/usage";
import { bareServer, nodeStart } from "../support/yardsticks";
import { sessionIdOf } from "../workloads/hook-session";
import { hookStream, LONG_SESSION_EVENTS, SHORT_SESSION_EVENTS } from "../workloads/hook-stream";
import { appendMs } from "./append";
import { loadAndRead } from "./main-reads";
import { payloadQueries } from "./payload-queries";
import { rareText, sessionWithCommit } from "./rare-text";

/** More than a block has, so that no two blocks share a session. */
const SESSIONS_PER_BLOCK = 1000;

async function* longSession(subject: Subject, seed: number): AsyncGenerator<Row> {
  const route = `/sessions/${sessionIdOf(seed, 0)}`;
  const readSpans = () => subject.readAll(`/api/v1${route}/timeline`);
  const { wall } = await nodeStart();
  yield {
    measure: "All spans of the long session",
    figure: ms(await medianMs(9, readSpans)),
    yardstick: wall,
    target: { atMost: 5 },
  };
  yield {
    measure: "All spans of the long session, uncompressed",
    figure: megabytes((await readSpans()).bytes),
    target: { atMost: 2 },
  };

  const viewer = await Viewer.open(subject);
  const yardstick = await viewer.blankPage();
  yield {
    measure: "Long session painted",
    figure: ms(await viewer.paintMs(route, TIMELINE_SHOWN)),
    yardstick,
    target: { atMost: 7.5 },
  };
  yield { measure: "Long session ready for use", figure: ms(await viewer.paintMs(route, TIMELINE_READY)), yardstick };
  const dropped = await viewer.droppedFramesPercent(route);
  yield { measure: "Frames dropped while scrolling it", figure: { value: dropped, unit: "%" }, target: { atMost: 0 } };
}

/** Hook events alone: how fast they go in, what they take up, and how fast they come out. */
export async function* ingestSuite(subject: Subject, { seed, events, database }: Options): AsyncGenerator<Row> {
  const emptyBytes = await subject.databaseBytes();
  const yardsticks: Yardstick[] = [];
  const blocks: { events: number; acknowledgedMs: number; derivedMs: number; signedMs: number }[] = [];
  await subject.sendTimed(sessionWithCommit(seed));
  async function load(block: number, events: number) {
    yardsticks.push(await bareServer(seed));
    const times = await subject.sendTimed(hookStream({ seed, events, first: block * SESSIONS_PER_BLOCK }));
    blocks.push({ events, ...times, signedMs: await elapsedMs(() => subject.signed()) });
  }
  yield* loadAndRead(subject, "hook events", events, load, rareText);

  const yardstick = yardsticks.toSorted((a, b) => a.value - b.value)[yardsticks.length >> 1];
  const rate = (until: "acknowledgedMs" | "derivedMs" | "signedMs", of = blocks) =>
    perSecond(
      of.reduce((sum, block) => sum + block.events, 0),
      of.reduce((sum, block) => sum + block[until], 0),
    );
  yield { measure: "Ingest, acknowledged", figure: rate("acknowledgedMs"), yardstick, target: { atLeast: 0.86 } };
  yield { measure: "Ingest, until all is derived", figure: rate("derivedMs"), yardstick, target: { atLeast: 0.43 } };
  yield { measure: "Search signatures, made afterwards in the background", figure: rate("signedMs") };
  if (blocks.length > 1) {
    const first = { name: "first block", ...rate("derivedMs", blocks.slice(0, 1)) };
    yield {
      measure: "Ingest, last block",
      figure: rate("derivedMs", blocks.slice(-1)),
      yardstick: first,
      target: { atLeast: 0.7 },
    };
  }
  const bytesPerEvent = ((await subject.databaseBytes()) - emptyBytes) / events;
  yield { measure: "Disk per event", figure: { value: bytesPerEvent, unit: "B" }, target: { atMost: 1800 } };

  yield* payloadQueries(subject, seed);
  yield* longSession(subject, seed);
  const oneMore = async (number: number, events: number) =>
    ms((await appendMs(subject, { seed, number, events })).oneMoreMs);
  const inShort = { name: "in a short one", ...(await oneMore(1_000_001, SHORT_SESSION_EVENTS)) };
  const inLong = await oneMore(1_000_002, Math.min(events, LONG_SESSION_EVENTS));
  yield { measure: "One more event in a long session", figure: inLong, yardstick: inShort, target: { atMost: 3 } };
  yield {
    measure: database ? "Peak memory of the server" : "Peak memory of the server and the embedded database",
    figure: megabytes(peakBytesWithChildren(subject.process?.pid)),
    target: { atMost: 700 },
  };
}
