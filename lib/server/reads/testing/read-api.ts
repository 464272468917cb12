import { expect } from "vitest";
import { call } from "@/lib/server/http/testing/call";

export async function read(handler, person, query = {}, params = {}) {
  const response = await call(handler, { token: person.readToken, query, params });
  const body = await response.json();
  expect(response.status, JSON.stringify(body)).toBe(200);
  return body;
}

/** Every item of a list, page by page. */
export async function readAll(handler, person, query = {}) {
  const items = [];
  for (let cursor = ""; cursor !== null; ) {
    const page = await read(handler, person, { ...query, cursor });
    items.push(...page.items);
    cursor = page.nextCursor;
  }
  return items;
}
