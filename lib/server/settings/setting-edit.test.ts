import { expect, test } from "vitest";
import { z } from "zod";
import { PATCH as changeAlerts, GET as getAlerts } from "@/app/api/v1/settings/alerts/route";
import { PATCH as editPrices, GET as getPrices } from "@/app/api/v1/settings/prices/route";
import { call } from "@/lib/server/http/testing/call";
import { testPerson } from "@/lib/server/team/testing/test-person";
import { testDb } from "@/lib/server/testing";
import { edited } from "./setting-edit";

const schema = z.object({ level: z.int(), list: z.array(z.string()).max(4) });
const edit = (stored: string, from: string, to: string) =>
  edited(schema, { from: { list: [...from] }, to: { list: [...to] } })({ level: 1, list: [...stored] }).list.join("");

test.each([
  ["an entry is added after one that the editor never saw", "ax", "a", "ab", "axb"],
  ["an entry is removed, and an unseen one stays", "abx", "ab", "b", "bx"],
  ["a replaced entry keeps its place", "abc", "b", "x", "axc"],
  ["an entry that someone else removed stays away", "b", "ab", "abc", "bc"],
  ["an entry that both added is there once", "ab", "a", "ab", "ab"],
  ["an edit of the present list sets its order", "ab", "ab", "ba", "ba"],
])("%s", (_name, stored, from, to, expected) => {
  expect(edit(stored, from, to)).toBe(expected);
});

test("a field that the editor left alone keeps someone else's value", () => {
  const change = edited(schema, { from: { level: 1, list: [] }, to: { level: 1, list: ["a"] } });
  expect(change({ level: 2, list: [] })).toEqual({ level: 2, list: ["a"] });
});

test("an entry that has changed meanwhile, an unknown field and a result that breaks the schema are refused", () => {
  expect(() => edit("x", "a", "b")).toThrow(expect.objectContaining({ status: 409 }));
  expect(() => edit("abcd", "", "e")).toThrow(expect.objectContaining({ status: 400 }));
  expect(() => edited(schema, { from: {}, to: { levle: 2 } })({ level: 1, list: [] })).toThrow("level and list");
});

test.each([
  [{ list: ["a"] }, {}],
  [{ lsit: ["a"] }, { list: [] }],
  [{ list: "a" }, { list: [] }],
])("a removal from %j to %j is refused, and not answered as if it had been made", (from, to) => {
  expect(() => edited(schema, { from, to })({ level: 1, list: ["a"] })).toThrow(
    expect.objectContaining({ status: 400 }),
  );
});

test("changes that arrive together all hold", async () => {
  const { adminToken: token } = await testPerson(await testDb(), "olga", "owner");
  const aliases = [..."abcdef"].map((id) => ({ id, model: "claude-opus-5" }));
  const rules = { rewriteAboveUsd: 7, denialsPerBurst: 3, failedOpen: false };
  await Promise.all([
    ...aliases.map((alias) => call(editPrices, { token, method: "PATCH", json: { to: { aliases: [alias] } } })),
    ...Object.entries(rules).map(([name, to]) => call(changeAlerts, { token, method: "PATCH", json: { [name]: to } })),
  ]);
  const { overrides } = await (await call(getPrices, { token })).json();
  expect(new Set(overrides.aliases)).toEqual(new Set(aliases));
  expect(await (await call(getAlerts, { token })).json()).toMatchObject(rules);
});
