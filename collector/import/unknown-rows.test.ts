import { expect, test } from "vitest";
import { fakeServer } from "../testing/fake-server";
import { jsonl, machine, put } from "../testing/machine";

test("unknown rows are imported from anywhere in a file, redacted, and named by doctor", async () => {
  const [m, server] = [machine(), await fakeServer()];
  m.runLocally(server);
  const first = m.row("a");
  const attached = (uuid, attachment) => m.row(uuid, { type: "attachment", message: undefined, attachment });
  const rows = [
    { type: "mode", mode: "normal", sessionId: "s1" },
    { type: "opening-note", text: `Use ghp_${"a1B2c3D4e".repeat(4)}`, sessionId: "s1" },
    first,
    attached("b", { type: "weather\u001b[2J" }),
    attached("c", { type: "date", date: "2027-01-04" }),
    m.row("d", { type: "system", subtype: "new_notice", message: undefined }),
  ];
  put(m.transcript(), jsonl(rows));
  expect((await m.cli("doctor")).stdout).toMatch(/^ok +Rows/m);

  expect(await m.cli("import")).toMatchObject({ code: 0, stderr: "" });
  expect(server.records("transcript")).toMatchObject([
    { at: first.timestamp, payload: { type: "opening-note", text: expect.not.stringContaining("ghp_a1") } },
    ...["a", "b", "c", "d"].map((id) => ({ id })),
  ]);
  expect((await m.cli("doctor")).stdout).toMatch(/^warn +Rows .*: new_notice, opening-note, weather\?\[2J\. /m);
});
