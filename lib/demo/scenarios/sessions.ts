import { HOUR_MS, SECOND_MS } from "@/lib/common/time";
import { nth, Random } from "../random";
import { compact } from "../simulator/compaction";
import { end, start } from "../simulator/lifecycle";
import { act } from "../simulator/run-calls";
import { Session } from "../simulator/session";
import { edit } from "../simulator/tools";
import { BILLING_API } from "../team/billing-api";
import { INFRA } from "../team/infra";
import { STOREFRONT } from "../team/storefront";
import type { Person } from "../types";
import { BLOCKS, COMMON_BLOCKS } from "./blocks";
import { CACHE_EVENTS, COMMON_CACHE_EVENTS, resumeLater } from "./cache";
import { GUARD_TROUBLE } from "./guards";
import { HEADLESS, reviewPullRequest } from "./headless";
import { MEANWHILE } from "./meanwhile";
import { commit, EVERYDAY, implement, investigate, runCheck, runTests } from "./work";

const PROJECTS = [STOREFRONT, STOREFRONT, STOREFRONT, BILLING_API, BILLING_API, INFRA];
const NOTABLE = new Random(0).shuffle([...BLOCKS, ...CACHE_EVENTS, ...GUARD_TROUBLE]);
const AUTO_COMPACT_TOKENS = 300_000;

export interface Occasion {
  random: Random;
  person: Person;
  startMs: number;
  todayMs?: number;
}

const pickTask = ({ project, random }: Pick<Session, "project" | "random">) =>
  random.pick(project.tasks)(random.pick(project.subjects));

function open(occasion: Occasion) {
  const { random } = occasion;
  const project = random.pick(PROJECTS);
  const task = pickTask({ project, random });
  const session = new Session({ ...occasion, project, branch: random.chance(0.15) ? "main" : task.branch });
  start(session);
  session.wait(12 * SECOND_MS);
  return { session, task };
}

/** A person's sessions take turns at the notable episodes, by their `serial`, so that a month has them all. */
export function ordinarySession(occasion: Occasion, serial: number): Session {
  const { session, task } = open(occasion);
  const { random } = session;
  if (session.person.headless) {
    reviewPullRequest(session, task);
    nth(HEADLESS, serial)(session, task);
  } else {
    implement(session, task);
    if (random.chance(0.5)) random.pick(EVERYDAY)(session, task);
    nth(MEANWHILE, serial)(session, task);
    nth(NOTABLE, serial)(session, task);
    if (random.chance(0.35)) random.pick([...COMMON_BLOCKS, ...COMMON_CACHE_EVENTS, resumeLater])(session, task);
    if (random.chance(0.6)) commit(session, task);
    session.wait(40 * SECOND_MS);
  }
  end(session);
  return session;
}

/** One task after another, for as long as `hours` says. */
export function longSession(occasion: Occasion, hours = 3): Session {
  const { session, task: first } = open(occasion);
  const { random } = session;
  const interludes = random.shuffle([...COMMON_BLOCKS, ...COMMON_CACHE_EVENTS, ...GUARD_TROUBLE]);
  for (let task = first, round = 0; session.nowMs < occasion.startMs + hours * HOUR_MS; task = pickTask(session)) {
    implement(session, task);
    random.pick(EVERYDAY)(session, task);
    nth(MEANWHILE, round)(session, task);
    nth(interludes, round++)(session, task);
    commit(session, task);
    if (session.main.answeredTokens > AUTO_COMPACT_TOKENS) compact(session, "auto", `Last done: ${task.title}.`);
    session.wait(50 * SECOND_MS);
  }
  end(session);
  return session;
}

export function unfinishedSession(occasion: Occasion, state: "working" | "waiting" | "idle"): Session {
  const { session, task } = open(occasion);
  if (state === "idle") {
    implement(session, task);
    return session;
  }
  investigate(session, task);
  act(session, [edit(session, task)], task.finding);
  act(session, [
    state === "waiting" ? { ...runCheck(session), pausesAt: "asking" } : { ...runTests(session), pausesAt: "running" },
  ]);
  return session;
}
