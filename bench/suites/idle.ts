import { setTimeout as sleep } from "node:timers/promises";
import { MINUTE_MS } from "@/lib/common/time";
import { megabytes, type Row } from "../support/report";
import type { Options, Subject } from "../support/subject";
import { cpuMsWithChildren, residentBytesWithChildren } from "../support/usage";
import { hookStream } from "../workloads/hook-stream";

const EVENTS = 2000;
/** Until new sessions are packed and signed. */
const SETTLE_MS = 3 * MINUTE_MS;
const IDLE_MS = 10 * MINUTE_MS;

export async function* idleSuite(subject: Subject, { seed, scale }: Options): AsyncGenerator<Row> {
  await subject.must("install");
  await subject.sendTimed(hookStream({ seed, events: EVENTS, first: 1, eventsPerSession: 200 }));
  await subject.get("/");
  await sleep(SETTLE_MS);
  const pid = subject.process?.pid;
  const startCpuMs = cpuMsWithChildren(pid);
  await sleep(IDLE_MS * scale);
  const figure = { value: ((cpuMsWithChildren(pid) - startCpuMs) / (IDLE_MS * scale)) * 100, unit: "%" };
  yield { measure: "Idle server, share of a core", figure, target: { atMost: 1 } };
  yield {
    measure: "Memory of the idle server",
    figure: megabytes(residentBytesWithChildren(pid)),
    target: { atMost: 350 },
  };
}
