import { spawn } from "node:child_process";
import { mkdirSync, readdirSync, utimesSync, writeFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { DAY_MS } from "@/lib/common/time";
import type { RecordLine } from "@/lib/model/record";
import { formatNumber, megabytes, ms, type Row } from "../support/report";
import type { Options, Subject } from "../support/subject";
import { elapsedMs } from "../support/timing";
import { cpuMs, peakBytes } from "../support/usage";
import { nodeStart } from "../support/yardsticks";
import { hookSession, sessionIdOf } from "../workloads/hook-session";

const WAITING_EVENTS = 100_000;
const EVENTS_PER_SESSION = 200;

/** Hooks have written their files for days with no uploader, and one starts with a new session. */
export async function* backlogSuite(subject: Subject, { seed, scale }: Options): AsyncGenerator<Row> {
  await subject.must("install");
  const inbox = path.join(subject.data, "spool", "inbox");
  mkdirSync(inbox, { recursive: true });
  let events = 0;
  function spool({ at, payload }: RecordLine): void {
    const file = path.join(inbox, `${++events}-0.settings`);
    writeFileSync(file, JSON.stringify(payload));
    utimesSync(file, new Date(at), new Date(at));
  }
  for (let number = 1; events < WAITING_EVENTS * scale; number++) {
    const startMs = Date.now() - 7 * DAY_MS + events * 1000;
    for (const line of hookSession({ seed, number, events: EVENTS_PER_SESSION, startMs })) spool(line);
  }
  const name = `behind ${formatNumber(events)} waiting events`;
  for (const line of hookSession({ seed, number: 0, events: 4, startMs: Date.now() - 4000 })) spool(line);

  const launcher = path.join(subject.data, "bin", "hookscope");
  const uploader = spawn("sh", [launcher, "uploader"], { ...subject.spawnOptions, stdio: "ignore" });
  subject.onDispose(() => uploader.kill());
  const shownMs = await elapsedMs(() => subject.untilListed([sessionIdOf(seed, 0)], 200));
  const restMs = await elapsedMs(async () => {
    while (readdirSync(inbox).length > 0) await sleep(1000);
  });
  const yardstick = { name: "all of them", ...ms(shownMs + restMs) };
  yield { measure: `A new session in the API, ${name}`, figure: ms(shownMs), yardstick, target: { atMost: 0.2 } };
  const perEvent = ms(cpuMs(uploader.pid) / events);
  yield { measure: `Uploader's CPU per event, ${name}`, figure: perEvent, yardstick: (await nodeStart()).cpu };
  yield {
    measure: `Uploader's peak memory, ${name}`,
    figure: megabytes(peakBytes(uploader.pid)),
    target: { atMost: 80 },
  };
}
