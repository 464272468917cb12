import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdirSync, utimesSync, writeFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { DAY_MS, MINUTE_MS } from "@/lib/common/time";
import { digits } from "@/lib/common/wording";
import { megabytes, ms, type Row } from "../support/report";
import type { Options, Subject } from "../support/subject";
import { elapsedMs } from "../support/timing";
import { cpuMs, peakBytes } from "../support/usage";

const OLD_TRANSCRIPTS = 50_000;
const PER_PROJECT = 25;
const SETTLE_MS = 2000;

function writeTranscript(subject: Subject, project: string, at: Date): string {
  const sessionId = randomUUID();
  const dir = path.join(subject.home, ".claude", "projects", project);
  const file = path.join(dir, `${sessionId}.jsonl`);
  const message = { role: "user", content: "Hello" };
  const row = { type: "user", uuid: randomUUID(), sessionId, cwd: subject.home, timestamp: at, message };
  mkdirSync(dir, { recursive: true });
  writeFileSync(file, `${JSON.stringify(row)}\n`);
  for (const written of [file, dir]) utimesSync(written, at, at);
  return sessionId;
}

export async function* followerSuite(subject: Subject, { scale }: Options): AsyncGenerator<Row> {
  const count = Math.ceil(OLD_TRANSCRIPTS * scale);
  const yesterday = new Date(Date.now() - DAY_MS);
  for (let n = 0; n < count; n++) writeTranscript(subject, `project-${Math.floor(n / PER_PROJECT)}`, yesterday);
  await subject.must("install");

  // The server's own follower is the same code, but its time cannot be told from the server's.
  const launcher = path.join(subject.data, "bin", "hookscope");
  const follower = spawn("sh", [launcher, "follow"], { ...subject.spawnOptions, stdio: "ignore" });
  subject.onDispose(() => follower.kill());
  const pid = Number(follower.pid);
  await sleep(SETTLE_MS);
  const startCpuMs = cpuMs(pid);
  await sleep(MINUTE_MS);
  const figure = { value: ((cpuMs(pid) - startCpuMs) / MINUTE_MS) * 100, unit: "%" };
  yield {
    measure: `Idle follower, share of a core, ${digits(count)} old transcripts`,
    figure,
    target: { atMost: 0.5 },
  };
  yield { measure: "Peak memory of the follower", figure: megabytes(peakBytes(pid)), target: { atMost: 80 } };
  follower.kill();

  const delayMs = await elapsedMs(async () => {
    const id = writeTranscript(subject, "project-0", new Date());
    const deadline = performance.now() + 2 * MINUTE_MS;
    while (!(await subject.fetch(`/api/v1/sessions/${id}`)).ok && performance.now() < deadline) await sleep(100);
  });
  yield { measure: "From a transcript without hooks to the API", figure: ms(delayMs), target: { atMost: MINUTE_MS } };
}
