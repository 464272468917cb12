import { SOURCES } from "@/lib/model/record";
import { nth } from "../random";
import type { Person } from "../types";

export const OPUS = "claude-opus-5-6";
export const OLDER_OPUS = "claude-opus-4-8";
export const SONNET = "claude-sonnet-4-6";
export const HAIKU = "claude-haiku-4-5-20251001";
export const FABLE = "claude-fable-5-2";

const person = (handle: string, traits: Partial<Person>): Person => ({
  handle,
  email: `${handle}@example.com`,
  machine: `${handle}-${traits.headless ? "runner" : "laptop"}`,
  sources: SOURCES,
  credential: "key",
  model: SONNET,
  cacheTtl: "5m",
  permissionMode: "default",
  startsAtUtcHour: 8,
  ...traits,
});

const WITHOUT_OTLP = ["hook", "transcript", "collector"] as const;

export const OTTER = person("demo-otter", { team: "storefront", credential: "login", model: OPUS });
export const HERON = person("demo-heron", { team: "payments", model: OLDER_OPUS, startsAtUtcHour: 13 });
export const LYNX = person("demo-lynx", {
  team: "platform",
  model: OLDER_OPUS,
  cacheTtl: "1h",
  sources: WITHOUT_OTLP,
  startsAtUtcHour: 9,
});
export const WREN = person("demo-wren", {
  team: "storefront",
  model: OLDER_OPUS,
  permissionMode: "acceptEdits",
  sources: WITHOUT_OTLP,
  startsAtUtcHour: 7,
});
export const MOLE = person("demo-mole", { team: "payments", sources: ["hook"], startsAtUtcHour: 10 });
const BOT = person("demo-ci", { headless: true, startsAtUtcHour: 2 });

export const PEOPLE = [OTTER, HERON, LYNX, WREN, MOLE, BOT];

const TEAMS = ["storefront", "payments", "platform", "data", "mobile"];
const HABITS = [HERON, WREN, OTTER, LYNX, HERON, WREN];

/** A company of this many, which begins with the usual six. */
export function peopleOf(count = PEOPLE.length): Person[] {
  return Array.from({ length: count }, (_, index) => {
    const { handle: _handle, email: _email, machine: _machine, ...habits } = nth(HABITS, index);
    return PEOPLE[index] ?? person(`demo-dev${index + 1}`, { ...habits, team: nth(TEAMS, index) });
  });
}

/** One person changed teams within the month. */
export const MOVE = { person: WREN, from: "platform", daysAgo: 12 };

/** Before the collector was installed there was only telemetry. One person has since taken to a dearer model. */
export const aMonthAgo = (person: Person): Person => ({
  ...person,
  sources: ["otlp"],
  ...(person === MOVE.person && { team: MOVE.from }),
  ...(person === HERON && { model: SONNET }),
});

/** Whoever opens the demo is this person, who has a subscription. */
export const VIEWER = OTTER;
