import type { RecordLine } from "@/lib/model/record";
import { ms, type Row } from "../support/report";
import type { Subject } from "../support/subject";
import { nodeStart } from "../support/yardsticks";
import { hookSession } from "../workloads/hook-session";
import { FAR_SEARCH } from "./main-reads";

const COMMIT = "9f3c2ab";
const OLDEST_MS = 30 * 86_400_000;

/** One session, older than the rest, whose first successful call prints a commit's hash. */
export function sessionWithCommit(seed: number): RecordLine[] {
  const lines = [...hookSession({ seed, number: 2_000_000, events: 200, startMs: Date.now() - OLDEST_MS })];
  const call = lines.find(({ payload }) => payload.tool_name === "Bash" && payload.tool_response);
  if (call) call.payload.tool_response = { stdout: `[main ${COMMIT}] Fix the total\n 1 file changed`, stderr: "" };
  return lines;
}

const SEARCHES = [
  { name: "a commit hash in one old output", q: COMMIT, matches: 1 },
  // Each word is in nearly every segment, so only the order of the words rules one out.
  { name: "common words in an order that is nowhere", q: "until each async throw await export", matches: 0 },
];

export async function* rareText(subject: Subject): AsyncGenerator<Row> {
  const { wall } = await nodeStart();
  for (const { name, q, matches } of SEARCHES) {
    const route = `/api/v1/search?q=${encodeURIComponent(q)}`;
    const { items, nextCursor } = await subject.json(route);
    if (items.length !== matches || nextCursor) throw new Error(`The search for "${q}" found ${items.length}.`);
    const figure = ms(await subject.readMs(route));
    yield { measure: `${FAR_SEARCH} ${name}`, figure, yardstick: wall, target: { atMost: 25 } };
  }
}
