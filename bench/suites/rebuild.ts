import { setTimeout as sleep } from "node:timers/promises";
import { queueRebuild } from "@/lib/server/store";
import { formatNumber, megabytes, ms, type Row } from "../support/report";
import type { Options, Subject } from "../support/subject";
import { elapsedMs, sampleDuring } from "../support/timing";
import { peakBytesWithChildren } from "../support/usage";
import { hookSession } from "../workloads/hook-session";

const EVENTS = 225_000;

/** What an upgrade or a change of prices does to one very long session. */
export async function* rebuildSuite(subject: Subject, { seed, scale }: Options): AsyncGenerator<Row> {
  const events = Math.ceil(EVENTS * scale);
  const name = `rebuild of one session of ${formatNumber(events)} events`;
  const lines = hookSession({ seed, number: 1, events, startMs: Date.now() - events * 1000 });
  const ingestCpuMs = await subject.cpuMsFor(() => subject.sendTimed(lines));
  // A new process has a new peak.
  await subject.stop();
  await subject.withDb(queueRebuild);
  await subject.start();

  const rebuilding = subject.cpuMsFor(async () => {});
  const answersMs = await sampleDuring(rebuilding, () =>
    sleep(100).then(() => elapsedMs(() => subject.get("/api/health"))),
  );
  const figure = megabytes(peakBytesWithChildren(subject.process?.pid));
  yield { measure: `Peak memory, ${name}`, figure, target: { atMost: 700 } };
  yield { measure: `The slowest answer, ${name}`, figure: ms(Math.max(...answersMs)), target: { atMost: 1000 } };
  yield {
    measure: `CPU time, ${name}`,
    figure: ms(await rebuilding),
    yardstick: { name: "its ingest", ...ms(ingestCpuMs) },
  };
}
