import { SOURCES } from "@/lib/model/record";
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
  model: SONNET,
  cacheTtl: "5m",
  permissionMode: "default",
  startsAtUtcHour: 8,
  ...traits,
});

const WITHOUT_OTLP = ["hook", "transcript", "collector"] as const;

export const OTTER = person("demo-otter", { model: OPUS });
export const HERON = person("demo-heron", { startsAtUtcHour: 13 });
const LYNX = person("demo-lynx", { model: OPUS, cacheTtl: "1h", sources: WITHOUT_OTLP, startsAtUtcHour: 9 });
const WREN = person("demo-wren", { permissionMode: "acceptEdits", sources: WITHOUT_OTLP, startsAtUtcHour: 7 });
export const MOLE = person("demo-mole", { sources: ["hook"], startsAtUtcHour: 10 });
const BOT = person("demo-ci", { headless: true, startsAtUtcHour: 2 });

export const PEOPLE = [OTTER, HERON, LYNX, WREN, MOLE, BOT];

/** Whoever opens the demo is this person, who has a subscription. */
export const VIEWER = OTTER;
