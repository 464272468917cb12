import { structuredPatch } from "diff";
import { describe, expect, test } from "vitest";
import { GET as diffsRoute } from "@/app/api/v1/sessions/[id]/changes/diffs/route";
import { GET as changesRoute } from "@/app/api/v1/sessions/[id]/changes/route";
import { GET as exportRoute } from "@/app/api/v1/sessions/[id]/export/route";
import { GET as sessionsRoute } from "@/app/api/v1/sessions/route";
import { sql } from "@/lib/server/db";
import { call } from "@/lib/server/http/testing/call";
import { projectPending } from "@/lib/server/projection";
import { feed } from "@/lib/server/projection/testing";
import { testPerson } from "@/lib/server/team/testing/test-person";
import { testDb } from "@/lib/server/testing";
import { removeContent } from "@/lib/server/upkeep/retention/expire-content";
import { saveVerdicts } from "@/lib/server/upkeep/save-verdicts";
import { createSanitizer } from "@/lib/sources/sanitize";
import { hookSession } from "../testing/hook-session";
import { read, readAll } from "../testing/read-api";

const db = await testDb();
const [ada, bo] = [await testPerson(db, "ada"), await testPerson(db, "bo")];
const URL = "https://github.com/example/shop/pull/482";
const at = (path) => `/work/shop/${path}`;

function work(id: string) {
  const session = hookSession(id).prompt("Round the VAT");
  const edit = (path, before, after, more = {}) =>
    session.call(
      "Edit",
      { file_path: at(path) },
      { response: { structuredPatch: structuredPatch("", "", before, after).hunks, ...more } },
    );
  const bash = (command, stdout = "", gitOperation = undefined) =>
    session.call("Bash", { command }, { response: { stdout, gitOperation } });
  edit("src/tax.js", "a\nb\n", "a\nB\n");
  edit("src/tax.js", "a\nB\n", "a\nC\nd\n");
  session.call("Write", { file_path: at("new.js") }, { response: { type: "create", content: "one\ntwo" } });
  session.call(
    "Write",
    { file_path: at("huge.js") },
    { response: { type: "update", content: "x", structuredPatch: [] } },
  );
  session.call("Edit", { file_path: at("failed.js") }, { error: "No such text" });
  edit("held.js", "a\n", "b\n", { staged: true });
  bash("cd src && sed -i s/a/b/ cart.js ../new.js");
  bash("cat src/read.js");
  bash("git commit -am First", "[fix 1111111] First", { commit: { sha: "1111111", kind: "committed", branch: "fix" } });
  bash("git commit --amend -m Again", "[fix 2222222] Again", { commit: { sha: "2222222", kind: "amended" } });
  bash("git commit -qam Quiet");
  bash("git commit -am None | cat", "nothing to commit, working tree clean");
  bash("cat old.log", "[fix 9999999] Only a log");
  session.call("Bash", { command: "git commit -am Last && git push" }, { error: "Exit code 1\n[fix 3333333] Last" });
  bash("gh pr create", URL, { pr: { number: 482, url: URL, action: "created" } });
  bash("gh pr merge 482", "", { pr: { number: 482, action: "merged" } });
  return session.stop().take();
}

await feed(db, work("whole"), ada.sender);
const changesOf = (id, person = ada) => read(changesRoute, person, {}, { id });
const touching = async (file, person = ada) => (await readAll(sessionsRoute, person, { file })).map(({ id }) => id);

test("files have the counts that git would give, and only edits that went through", async () => {
  expect(await changesOf("whole")).toMatchObject({
    files: [
      { path: "src/tax.js", added: 2, removed: 1, net: true, edits: 2, alsoWithoutDiff: false },
      { path: "new.js", added: 2, removed: 0, created: true, alsoWithoutDiff: true },
      { path: "huge.js", added: null, removed: null },
    ],
    possibleChanges: [{ paths: ["src/cart.js", "new.js"], unnamed: false }],
    unappliedEdits: 2,
    unreadCommands: 0,
  });
});

test("commits are those that stand, and a pull request is listed once", async () => {
  expect(await changesOf("whole")).toMatchObject({
    commits: [
      { sha: "2222222", action: "amended", subject: "Again" },
      { sha: "3333333", branch: "fix" },
    ],
    otherCommits: [
      { sha: "1111111", replaced: true },
      { sha: null, replaced: false },
    ],
    pullRequests: [{ number: 482, url: URL, actions: ["created", "merged"] }],
  });
});

test("a merge is a commit with no hash, and a fast-forward is none", async () => {
  const session = hookSession("merging").prompt("Catch up");
  for (const [command, stdout] of [
    ["git pull", "Updating 1111111..2222222\nFast-forward"],
    ["git merge side", "Merge made by the 'ort' strategy."],
    ["cat merge.log", "Merge made by the 'ort' strategy."],
  ])
    session.call("Bash", { command }, { response: { stdout } });
  await feed(db, session.stop().take(), ada.sender);
  expect(await changesOf("merging")).toMatchObject({ commits: [], otherCommits: [{ sha: null, action: "merged" }] });
});

test("a file's diffs come in order, page by page", async () => {
  const page = (cursor = "") => read(diffsRoute, ada, { path: "src/tax.js", limit: 1, cursor }, { id: "whole" });
  const first = await page();
  const second = await page(first.nextCursor);
  const added = ({ items }) => items[0].lines.filter(({ change }) => change === "added").map(({ text }) => text);
  expect([added(first), added(second), second.nextCursor]).toEqual([["B"], ["C", "d"], null]);
});

test("the Markdown export opens with the changes", async () => {
  const request = { token: ada.readToken, params: { id: "whole" }, query: { format: "markdown" } };
  expect(await (await call(exportRoute, request)).text()).toContain(
    "## Files changed\n\n- src/tax.js · +2 −1 · net of 2 edits\n",
  );
});

test.each([
  ["tax.js", true],
  ["./src/Tax.js", true],
  ["/work/shop/src/tax.js", true],
  ["src\\tax.js", true],
  ["src", true],
  ["src/cart.js", true],
  ["ax.js", false],
  ["%", false],
  ["read.js", false],
  ["failed.js", false],
])("%s is a changed file: %s", async (file, found) => {
  expect(await touching(file)).toEqual(found ? ["whole"] : []);
});

test("a file's name tells nothing of a session that the caller may not read", async () => {
  expect([await touching("tax.js", bo), await touching("cart.js", bo)]).toEqual([[], []]);
});

describe("without content", () => {
  const figures = {
    files: [{ path: null, edits: 4 }],
    pullRequests: [{ url: URL }],
    possibleChanges: [],
    unreadCommands: 10,
  };
  const countsOf = (id) =>
    db.query(sql`SELECT edit, lines_added, lines_removed FROM tool_calls WHERE session_id = ${id} ORDER BY at`);

  test("the metadata level keeps counts, hashes and addresses", async () => {
    const sanitize = createSanitizer({ keepsContent: false, redactor: { value: (json) => json } });
    const lines = work("bare").map(sanitize).map(sanitize);
    expect(JSON.stringify(lines)).not.toMatch(/\.js|First|two/);
    await feed(db, lines, bo.sender);
    expect(await changesOf("bare", bo)).toMatchObject({ ...figures, commits: [{ sha: "2222222", subject: null }] });
    expect(await countsOf("bare")).toEqual(await countsOf("whole"));
  });

  test("expiry takes paths and subjects at once, and leaves the rest for good", async () => {
    await feed(db, work("old"), bo.sender);
    await saveVerdicts(db, "old");
    await db.transaction((tx) => removeContent(tx, "old", new Date()));
    const commits = ["2222222", "3333333"].map((sha) => ({ sha, subject: null }));
    expect(await changesOf("old", bo)).toMatchObject({ ...figures, commits });
    expect(await touching("tax.js", bo)).toEqual([]);
    await projectPending(db);
    expect(await changesOf("old", bo)).toMatchObject({ ...figures, commits });
    expect(await countsOf("old")).toEqual(await countsOf("whole"));
  });
});
