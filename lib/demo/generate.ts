import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from "@/lib/common/time";
import { Random } from "./random";
import { longSession, type Occasion, ordinarySession, unfinishedSession } from "./scenarios/sessions";
import type { Session } from "./simulator/session";
import { aMonthAgo, HERON, MOLE, OTTER, peopleOf } from "./team/people";
import type { DemoSession, Person } from "./types";

export interface DemoOptions {
  seed: number;
  nowMs: number;
  days?: number;
  /** How many times as busy the team is. */
  scale?: number;
  /** How many people it has; six by default. */
  people?: number;
}

const MONTH_DAYS = 30;
const SPEND_LOGS: unknown[] = ["user_prompt", "api_request"];

const withForks = (session: Session): DemoSession[] => [session, ...session.forks].map((each) => each.finish());

/** The sessions that are open at `nowMs`, and the long one that ended a little earlier. */
function* recentSessions({ seed, nowMs }: DemoOptions): Generator<DemoSession> {
  const scenarios: [Person, agoMs: number, (occasion: Occasion) => Session][] = [
    [OTTER, 2 * SECOND_MS, (occasion) => unfinishedSession(occasion, "working")],
    [HERON, 70 * SECOND_MS, (occasion) => unfinishedSession(occasion, "waiting")],
    [OTTER, 9 * MINUTE_MS, (occasion) => unfinishedSession(occasion, "idle")],
    [OTTER, 25 * MINUTE_MS, (occasion) => longSession(occasion)],
    [HERON, 2 * DAY_MS, (occasion) => unfinishedSession(occasion, "working")],
  ];
  for (const [index, [person, agoMs, play]] of scenarios.entries()) {
    const playFrom = (startMs: number) => play({ random: new Random(seed, -2 - index), person, startMs });
    // A rehearsal shows how long the session lasts, and so when it has to start.
    const lengthMs = playFrom(nowMs).nowMs - nowMs;
    yield* withForks(playFrom(nowMs - agoMs - lengthMs));
  }
}

function sessionsOnDay(random: Random, person: Person, dayMs: number, scale: number): number {
  const isWeekend = [0, 6].includes(new Date(dayMs).getUTCDay());
  const usual = person.headless || person === MOLE ? 0.6 : 1.4;
  return Math.floor((isWeekend ? 0.15 : 1) * usual * scale * (0.6 + random.next()) + random.next());
}

function* everydaySessions(people: Person[], options: DemoOptions): Generator<DemoSession> {
  const { seed, nowMs, days = MONTH_DAYS, scale = 1 } = options;
  const calendar = new Random(seed);
  const serials = new Map<unknown, number>();
  let stream = 1;
  for (let dayMs = nowMs - (nowMs % DAY_MS); dayMs > nowMs - days * DAY_MS; dayMs -= DAY_MS) {
    for (const person of people) {
      // Those whose records are complete share one round of the episodes, so that each episode is seen in full.
      const round = person.headless || person === MOLE ? person : "complete";
      for (let left = sessionsOnDay(calendar, person, dayMs, scale); left > 0; left--) {
        const startMs = dayMs + person.startsAtUtcHour * HOUR_MS + calendar.between(0, 7 * HOUR_MS);
        const serial = serials.get(round) ?? 0;
        const session = ordinarySession(
          { random: new Random(seed, stream++), person, startMs, todayMs: nowMs },
          serial,
        );
        if ([session, ...session.forks].some((each) => each.nowMs > nowMs)) continue;
        serials.set(round, serial + 1);
        yield* withForks(session);
      }
    }
  }
}

/** A month of a fictional team, newest day first. The same options give the same sessions. */
export function* generateDemo(options: DemoOptions): Generator<DemoSession> {
  yield* recentSessions(options);
  yield* everydaySessions(peopleOf(options.people), options);
}

/** The weeks before those, for a review to compare with. Prompts and requests are all that it needs, and load quickly. */
export function* generateMonthBefore({ seed, nowMs, days = MONTH_DAYS, ...size }: DemoOptions): Generator<DemoSession> {
  const people = peopleOf(size.people).flatMap((person) => (person === MOLE ? [] : aMonthAgo(person)));
  const endMs = nowMs - (nowMs % DAY_MS) - (days - 1) * DAY_MS - 1;
  // A few days more, in case the first ones are a weekend.
  for (const session of everydaySessions(people, { ...size, seed: ~seed, nowMs: endMs, days: days + 3 })) {
    const observations = session.observations.filter(({ payload }) => SPEND_LOGS.includes(payload["event.name"]));
    yield { ...session, observations };
  }
}

/** The `index`th of an endless row of sessions, for keeping a demo alive. */
export function generateLiveSession(seed: number, index: number, startMs: number): DemoSession {
  return longSession({ random: new Random(seed, -100 - index), person: HERON, startMs }, 0.5).finish();
}
