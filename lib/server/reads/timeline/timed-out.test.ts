import { afterEach, expect, test, vi } from "vitest";
import { HOUR_MS } from "@/lib/common/time";
import { feed } from "@/lib/server/projection/testing";
import { testDb } from "@/lib/server/testing";
import { readJsonLines, recordingPath } from "@/lib/server/testing/recording-files";
import { selectTranscriptRow } from "@/lib/sources/transcript/select";
import { hookSession } from "../testing/hook-session";
import { getChanges } from "./get-changes";
import { listSpans } from "./list-spans";

const db = await testDb();
afterEach(() => vi.useRealTimers());

const statusesOf = async (id) => (await listSpans(db, id, { limit: 100 })).items.map(({ span }) => span.status);

test("the last turn of a session from months ago is not running", async () => {
  const rows = readJsonLines(recordingPath("turns", "old-session-open.jsonl"));
  await feed(
    db,
    rows.map((row) => selectTranscriptRow(row, null)),
  );
  expect(await statusesOf(rows[0].sessionId)).toEqual(["unknown", "ok"]);
});

test("silence ends a turn, later its background command, and an open page hears of both", async () => {
  const start = Date.now() - 60_000;
  const launch = { tool_name: "Bash", tool_use_id: "serve", tool_response: { backgroundTaskId: "b1" } };
  await feed(db, hookSession("quiet", start).prompt("Serve").event("PostToolUse", launch).take());
  let since = "";
  for (const [hours, statuses] of [
    [0.1, ["open", "open"]],
    [1, ["unknown", "open"]],
    [13, ["unknown", "unknown"]],
  ]) {
    vi.useFakeTimers({ toFake: ["Date"], now: start + hours * HOUR_MS });
    expect(await statusesOf("quiet")).toEqual(statuses);
    const changes = await getChanges(db, "quiet", since);
    expect(changes.items.map((span) => span.status)).toEqual(statuses);
    since = changes.since;
  }
});
