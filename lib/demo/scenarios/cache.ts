import { MINUTE_MS, SECOND_MS } from "@/lib/common/time";
import { compact } from "../simulator/compaction";
import { end, fork, resumeAfter } from "../simulator/lifecycle";
import { act } from "../simulator/run-calls";
import type { Session } from "../simulator/session";
import { announceSwitch, blockSwitch, switchModel, switchSilently } from "../simulator/switches";
import { read, tool } from "../simulator/tools";
import { answer } from "../simulator/turns";
import { FABLE, HAIKU, OLDER_OPUS, OPUS, SONNET } from "../team/people";
import { inMode } from "./blocks";
import { addTest, consultDocs, type Episode, EVERYDAY, explain, followUp, review, runTests } from "./work";

const otherModel = ({ main }: Session) => (main.model === OPUS ? SONNET : OPUS);

const switchFor =
  (source: "command" | "picker", episode: Episode): Episode =>
  (session, task) => {
    session.wait(25 * SECOND_MS);
    switchModel(session, otherModel(session), source);
    episode(session, task);
  };

const roundTrip: Episode = (session, task) => {
  const usual = session.main.model;
  session.wait(20 * SECOND_MS);
  switchModel(session, session.random.pick([FABLE, OLDER_OPUS, HAIKU].filter((model) => model !== usual)), "command");
  explain(session, task);
  session.wait(15 * SECOND_MS);
  switchModel(session, usual, "command");
  addTest(session, task);
};

const refusedSwitch =
  (reason?: string): Episode =>
  (session, task) => {
    session.wait(30 * SECOND_MS);
    blockSwitch(session, FABLE, reason);
    explain(session, task);
  };

const planMode: Episode = (session, task) => {
  const usual = session.main.model;
  followUp(session, "Plan how we would apply this to the rest of the code.");
  act(session, [tool("EnterPlanMode", {}, 10, "Entered plan mode.", { message: "Entered plan mode." })]);
  inMode(session, "plan", () => {
    announceSwitch(session, usual === OPUS ? OLDER_OPUS : OPUS, "auto");
    act(session, [read(session, task.path, task.source)]);
    answer(
      session,
      "## Plan\n\n1. Move the logic into one shared helper.\n2. Convert one caller at a time.\n3. Add a lint rule.",
    );
  });
  session.wait(30 * SECOND_MS);
  announceSwitch(session, usual, "auto");
  addTest(session, task);
};

/** A fallback lasts one turn, and the return is no second switch. */
const overload: Episode = (session, task) => {
  const usual = session.main.model;
  followUp(session, "Run the whole suite once more.");
  switchSilently(session, otherModel(session), "fallback");
  act(session, [runTests(session)]);
  answer(session, "Everything passes.");
  session.main.model = usual;
  explain(session, task);
};

const unannouncedSwitch: Episode = (session, task) => {
  switchSilently(session, otherModel(session), "unannounced");
  consultDocs(session, task);
};

const takeABreak: Episode = (session, task) => {
  session.nowMs += session.random.between(7, session.main.ttl === "1h" ? 95 : 35) * MINUTE_MS;
  addTest(session, task);
};

const resume =
  (minutes: number, changesModel = false): Episode =>
  (session, task) => {
    resumeAfter(session, session.random.around(minutes * MINUTE_MS, 0.2));
    if (changesModel) switchSilently(session, otherModel(session), "flag");
    session.random.pick([addTest, explain])(session, task);
  };

const tryAnotherWay: Episode = (parent, task) => {
  const session = fork(parent);
  followUp(session, "Try it another way: could this be solved where the data comes in?");
  act(session, [read(session, task.path, task.source), runTests(session)]);
  answer(session, "It could, but every caller would have to change. I would keep the first fix.");
  end(session);
  explain(parent, task);
};

const compactByHand: Episode = (session, task) => {
  review(session, task);
  session.wait(30 * SECOND_MS);
  compact(session, "manual", `${task.title}. ${task.finding}`);
  addTest(session, task);
};

export const resumeLater = resume(100);

const LONG_CONTEXT_TOKENS = 150_000;

/** Long enough that a new session would have been cheaper. */
const resumeLongSession: Episode = (session, task) => {
  while (session.main.answeredTokens < LONG_CONTEXT_TOKENS) session.random.pick(EVERYDAY)(session, task);
  resume(150)(session, task);
};

export const COMMON_CACHE_EVENTS = [takeABreak, switchFor("command", review), roundTrip];

export const CACHE_EVENTS = [
  ...COMMON_CACHE_EVENTS,
  resumeLongSession,
  switchFor("picker", addTest),
  refusedSwitch("Fable is over this month's budget"),
  refusedSwitch(),
  planMode,
  overload,
  unannouncedSwitch,
  resume(1),
  resume(80, true),
  tryAnotherWay,
  compactByHand,
];
