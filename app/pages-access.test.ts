import { NextRequest } from "next/server";
import { expect, test } from "vitest";
import { testPerson } from "@/lib/server/team/testing/test-person";
import { testDb } from "@/lib/server/testing";
import { proxy } from "@/proxy";

const ada = await testPerson(await testDb(), "ada");

test.each([
  ["a read token", ada.readToken, 200],
  ["an ingest token", ada.ingestToken, 403],
  ["an unknown token", "unknown", 401],
  ["nothing", undefined, 307],
])("a page asked for with %s", async (_name, token, status) => {
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  expect((await proxy(new NextRequest("http://127.0.0.1/sessions", { headers }))).status).toBe(status);
});
