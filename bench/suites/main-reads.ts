import { formatNumber, ms, type Row } from "../support/report";
import type { Subject } from "../support/subject";
import { nodeStart } from "../support/yardsticks";

/** Data is loaded this many events at a time. The first block is the base that growth is measured from. */
const BLOCK_EVENTS = 100_000;

/** Begins the name of each search that has to look everywhere. */
export const FAR_SEARCH = "Search of all history for";

const MAIN_READS = [
  { name: "Session list", route: "/api/v1/sessions?limit=50", atMost: 1.5 },
  { name: "Blocks", route: "/api/v1/blocks?limit=50", atMost: 1.5 },
  { name: "Events", route: "/api/v1/events?limit=50", atMost: 1.5 },
  { name: "Events of a rare kind", route: "/api/v1/events?limit=50&event=PreCompact", atMost: 1.5 },
  { name: "Cost by day", route: "/api/v1/cost?groupBy=day", atMost: 1.5 },
  { name: "Search for a common word", route: "/api/v1/search?q=test", atMost: 3.5 },
  { name: `${FAR_SEARCH} text that is nowhere`, route: "/api/v1/search?q=never%20written%20down", atMost: 25 },
];

export async function* mainReads(subject: Subject, data: string, token?: string): AsyncGenerator<Row> {
  await subject.signed();
  const { wall } = await nodeStart();
  for (const { name, route, atMost } of MAIN_READS) {
    yield {
      measure: `${name}, ${data}`,
      figure: ms(await subject.readMs(route, { token })),
      yardstick: wall,
      target: { atMost },
    };
  }
}

/** Loads `events` block by block, and times the reads at the end and, if there is more than one, after the first. */
export async function* loadAndRead(
  subject: Subject,
  kind: string,
  events: number,
  load: (block: number, events: number) => Promise<unknown>,
  otherReads?: (subject: Subject) => AsyncGenerator<Row>,
): AsyncGenerator<Row> {
  async function* reads(data: string): AsyncGenerator<Row> {
    yield* mainReads(subject, data);
    if (otherReads) yield* otherReads(subject);
  }
  const base: Row[] = [];
  for (let block = 0; block * BLOCK_EVENTS < events; block++) {
    if (block === 1) for await (const row of reads(kind)) base.push(row);
    await load(block, Math.min(BLOCK_EVENTS, events - block * BLOCK_EVENTS));
  }
  for await (const row of reads(`${formatNumber(events)} ${kind}`)) {
    yield row;
    const before = base.shift();
    if (!before) continue;
    // Only a read that is slow counts, and a search that finds nothing has to look everywhere.
    const isHeld = row.figure.value > 1.5 * (row.yardstick?.value ?? 0) && !row.measure.startsWith(FAR_SEARCH);
    const yardstick = { name: `at ${formatNumber(BLOCK_EVENTS)}`, ...before.figure };
    yield { ...row, measure: `${row.measure}: growth`, yardstick, target: isHeld ? { atMost: 2 } : undefined };
  }
}
