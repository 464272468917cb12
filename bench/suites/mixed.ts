import { type DemoSession, generateDemo, PEOPLE } from "@/lib/demo";
import { linesOf, TeamSender } from "@/lib/server/demo";
import { perSecond, type Row } from "../support/report";
import type { Options, Subject } from "../support/subject";
import { bareServer } from "../support/yardsticks";
import { everyCommand, everyWrite } from "./every-command";
import { everyPage, everyRoute } from "./every-read";
import { loadAndRead, mainReads } from "./main-reads";

/** A little less than the generator makes for a month at scale 1. */
const RECORDS_PER_MONTH = 20_000;

/** Whole sessions of the demo's team, until they have this many records. */
function* mixedSessions(seed: number, records: number): Generator<DemoSession> {
  let left = records;
  for (const session of generateDemo({ seed, nowMs: Date.now(), scale: records / RECORDS_PER_MONTH })) {
    if (left <= 0) return;
    left -= session.observations.length;
    yield session;
  }
}

/** Hooks, transcripts and OTLP, with usage, blocks and switches. */
export async function* mixedSuite(subject: Subject, { seed, events }: Options): AsyncGenerator<Row> {
  const team = await TeamSender.connect(subject);
  const emptyBytes = await subject.databaseBytes();
  const countRecords = async () => await subject.withDb((db) => db.prisma.record.count());
  const load = async (block: number, records: number) => {
    await team.sendSessions(mixedSessions(seed * 1000 + block, records));
    await subject.settled();
  };
  yield* loadAndRead(subject, "mixed records", events, load, everyRoute);
  const member = await subject.must("token", "create", "--user", PEOPLE[0]?.email ?? "", "--scope", "read");
  yield* mainReads(subject, "as a member", member);
  const bytesPerRecord = ((await subject.databaseBytes()) - emptyBytes) / (await countRecords());
  yield { measure: "Disk per mixed record", figure: { value: bytesPerRecord, unit: "B" } };
  yield* everyPage(subject);

  const lines = [...mixedSessions(seed * 1000 - 1, Math.min(events, RECORDS_PER_MONTH))].flatMap(linesOf);
  const yardstick = await bareServer(seed);
  const { acknowledgedMs, derivedMs } = await subject.sendTimed(lines);
  yield {
    measure: "Ingest of mixed records, acknowledged",
    figure: perSecond(lines.length, acknowledgedMs),
    yardstick,
  };
  yield { measure: "Ingest of mixed records, until derived", figure: perSecond(lines.length, derivedMs), yardstick };
  yield* everyWrite(subject);
  yield* everyCommand(subject);
}
