import { setTimeout as sleep } from "node:timers/promises";
import { Random } from "@/lib/demo";
import { TIMELINE_READY, TIMELINE_SHOWN, Viewer } from "../support/browser";
import { toBatches } from "../support/post";
import { formatNumber, ms, perSecond, type Row } from "../support/report";
import type { Options, Subject } from "../support/subject";
import { elapsedMs, medianMs, quantile, sampleDuring } from "../support/timing";
import { bareServer, nodeStart } from "../support/yardsticks";
import { hookSession, type SessionPlan, sessionIdOf } from "../workloads/hook-session";
import { hookStream } from "../workloads/hook-stream";
import { appendMs } from "./append";
import { mainReads } from "./main-reads";

const SHORT_SESSIONS = 20_000;
const EVENTS_PER_SHORT_SESSION = 6;
const HUGE_SESSION_EVENTS = 100_000;
const HUGE_TURN_CALLS = 5000;
const COLLECTORS = 200;
const EVENTS_PER_SECOND = 3;
const READERS = 20;
const BUSY_SECONDS = 30;
const BROWSED = [
  "/api/v1/sessions?limit=50",
  "/api/v1/activity",
  "/api/v1/cost/summary",
  "/api/v1/blocks?limit=50",
  "/",
];

export async function* manySessionsSuite(subject: Subject, { seed, scale }: Options): AsyncGenerator<Row> {
  const sessions = Math.ceil(SHORT_SESSIONS * scale);
  const name = `${formatNumber(sessions)} short sessions`;
  const events = sessions * EVENTS_PER_SHORT_SESSION;
  const yardstick = await bareServer(seed);
  const { derivedMs } = await subject.sendTimed(
    hookStream({ seed, events, first: 1, eventsPerSession: EVENTS_PER_SHORT_SESSION }),
  );
  yield { measure: `Ingest until derived, ${name}`, figure: perSecond(events, derivedMs), yardstick };
  yield* mainReads(subject, name);
}

async function* oneSession(subject: Subject, name: string, plan: Omit<SessionPlan, "startMs">): AsyncGenerator<Row> {
  const route = `/sessions/${sessionIdOf(plan.seed, plan.number)}`;
  const yardstick = await bareServer(plan.seed);
  const inShort = {
    name: "in a short one",
    ...ms((await appendMs(subject, { ...plan, number: plan.number + 1, events: 200 })).oneMoreMs),
  };
  const { loadMs, oneMoreMs } = await appendMs(subject, plan);
  yield { measure: `Ingest until derived, ${name}`, figure: perSecond(plan.events, loadMs), yardstick };
  yield { measure: `One more event, ${name}`, figure: ms(oneMoreMs), yardstick: inShort };
  const spansMs = await medianMs(3, () => subject.readAll(`/api/v1${route}/timeline`));
  yield { measure: `All spans, ${name}`, figure: ms(spansMs), yardstick: (await nodeStart()).wall };
  const viewer = await Viewer.open(subject);
  const blank = await viewer.blankPage();
  for (const [state, condition] of Object.entries({ Painted: TIMELINE_SHOWN, "Ready for use": TIMELINE_READY }))
    yield { measure: `${state}, ${name}`, figure: ms(await viewer.paintMs(route, condition, 3)), yardstick: blank };
}

export async function* hugeSessionSuite(subject: Subject, { seed, scale }: Options): AsyncGenerator<Row> {
  const events = Math.ceil(HUGE_SESSION_EVENTS * scale);
  const calls = Math.ceil(HUGE_TURN_CALLS * scale);
  yield* oneSession(subject, `one session of ${formatNumber(events)} events`, { seed, number: 10, events });
  // The turn goes on past the events that are sent at first, so that those added later fall inside it.
  const turn = { seed, number: 20, events: 2 * calls, callsPerTurn: 2 * calls };
  yield* oneSession(subject, `one turn of ${formatNumber(calls)} tool calls`, turn);
}

/** One body for each second, made before the clock starts. */
function bodiesOf(seed: number, number: number): Buffer[] {
  const plan = { seed, number, events: BUSY_SECONDS * EVENTS_PER_SECOND, startMs: Date.now() - 600_000 };
  return toBatches(hookSession(plan), EVENTS_PER_SECOND);
}

/** Sends on the clock however slow the answers are, and gives the time of each from when it was due. */
async function collect(subject: Subject, bodies: Buffer[], offsetMs: number): Promise<number[]> {
  const collector = subject.collector(1);
  const sends = bodies.map((body, second) =>
    sleep(offsetMs + second * 1000).then(() => elapsedMs(() => collector.deliver(body))),
  );
  return Promise.all(sends).finally(() => collector.close());
}

export async function* busyTeamSuite(subject: Subject, { seed, scale }: Options): AsyncGenerator<Row> {
  const collectors = Math.ceil(COLLECTORS * scale);
  const readers = Math.ceil(READERS * scale);
  const name = `${collectors} collectors and ${readers} readers`;
  for (const route of BROWSED) await subject.get(route);
  const bodies = Array.from({ length: collectors }, (_, index) => bodiesOf(seed, index + 1));
  const sending = Promise.all(
    bodies.map((own, index) => collect(subject, own, new Random(seed, index + 1).between(0, 1000))),
  );
  const reading = Array.from({ length: readers }, (_, index) => {
    const random = new Random(seed, index);
    return sampleDuring(sending, () =>
      sleep(random.between(0, 2000)).then(() => elapsedMs(() => subject.get(random.pick(BROWSED)))),
    );
  });
  const [acknowledgedMs, backlogMs, ...answersMs] = await Promise.all([
    sending,
    sending.then(() => elapsedMs(() => subject.settled())),
    ...reading,
  ]);
  const target = { atMost: 1000 };
  yield { measure: `Acknowledged, p95, ${name}`, figure: ms(quantile(acknowledgedMs.flat(), 0.95)), target };
  yield { measure: `Answers, p95, ${name}`, figure: ms(quantile(answersMs.flat(), 0.95)), target };
  yield { measure: `Left to derive at the end, ${name}`, figure: ms(backlogMs), target };
}
