import { beforeAll, describe, expect, test } from "vitest";
import { inPiecesOf } from "@/lib/common/lists";
import { type Db, sql } from "@/lib/server/db";
import { queueRebuild } from "@/lib/server/store";
import { testDb } from "@/lib/server/testing";
import { removeSession } from "@/lib/server/upkeep/deletion/remove-session";
import { projectPending } from ".";
import { feed, readTables } from "./testing";
import { sessionRecords } from "./testing/builders";

let db: Db;
beforeAll(async () => {
  db = await testDb();
});

const MESSAGE_IDS = { constant: () => "relay", counted: (n) => `msg_${n}`, unique: (n, name) => `${name}-${n}` };

describe.each(Object.entries(MESSAGE_IDS))("with %s message ids", (style, idOf) => {
  /** The session's `index`th turn: two requests of 100 tokens around one call. A copy has the same `name` and time. */
  function turn(id, index, seconds, name, uuids = name) {
    const s = sessionRecords(`${style}-${id}`);
    const at = seconds + 1000 * Object.keys(MESSAGE_IDS).indexOf(style);
    const row = (n, type, message) => s.row(at + n, { type, uuid: `${style}-${uuids}-${n}`, message });
    const answer = (n, stop_reason, content) => ({
      id: idOf(2 * index + n, name),
      model: "claude-opus-5",
      usage: { input_tokens: 100 },
      stop_reason,
      content,
    });
    return [
      row(0, "user", { content: "Go on" }),
      row(1, "assistant", answer(0, "tool_use", [{ type: "tool_use", id: "call_0", name: "Bash" }])),
      row(2, "user", {
        content: [{ type: "tool_result", tool_use_id: "call_0", is_error: true, content: "Exit code 1" }],
      }),
      row(3, "assistant", answer(1, "end_turn", [])),
    ];
  }
  const figures = async (id) =>
    (
      await db.query(sql`
        SELECT input, failed_tool_calls AS failed, parent_id AS parent FROM sessions WHERE session_id = ${`${style}-${id}`}`)
    )[0];
  const history = (id, renamed = "") => [
    ...turn(id, 0, 0, "one", `one${renamed}`),
    ...turn(id, 1, 10, "two", `two${renamed}`),
  ];
  const ownTurn = { input: 200, failed: 1, parent: `${style}-parent` };

  test("a fork counts only its own turn, and a stranger all of its own", async () => {
    const lines = [
      ...[...history("parent"), ...turn("parent", 2, 20, "three")],
      ...[...history("fork"), ...turn("fork", 2, 30, "other")],
      ...[...history("sdk", "-anew"), ...turn("sdk", 2, 40, "third")],
      ...turn("stranger", 0, 50, "strange"),
    ];
    for (const batch of inPiecesOf(3, lines.toReversed())) await feed(db, batch);
    expect(await figures("parent")).toEqual({ input: 600, failed: 3, parent: null });
    expect(await figures("fork")).toEqual(ownTurn);
    expect(await figures("sdk")).toMatchObject({ input: 200, failed: 1 });
    expect(await figures("stranger")).toEqual({ ...ownTurn, parent: null });

    const tables = await readTables(db);
    await queueRebuild(db);
    await projectPending(db);
    expect(await readTables(db)).toEqual(tables);
  });

  test("and still does when its parent has been deleted", async () => {
    await db.transaction((tx) => removeSession(tx, `${style}-parent`, null));
    await projectPending(db);
    expect(await figures("fork")).toMatchObject({ input: 200, failed: 1 });
  });
});
