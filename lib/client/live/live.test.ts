import { QueryClient, QueryObserver } from "@tanstack/react-query";
import { expect, test, vi } from "vitest";
import { holdRows } from "./hold-rows";
import { createRefresher } from "./refresher";

function watch(client, queryKey, queryFn, meta?) {
  const observer = new QueryObserver(client, { queryKey, queryFn, meta });
  observer.subscribe(() => {});
  return observer;
}

test("a change fetches the lists and its own session again, and nothing else", async () => {
  const client = new QueryClient();
  const fetched = [];
  const keys = [
    ["/api/v1/sessions"],
    ["/api/v1/sessions/{id}/timeline", { id: "a b" }],
    ["/api/v1/sessions/{id}", { id: "c" }],
    ["/api/v1/search"],
  ];
  for (const key of keys) watch(client, key, async () => fetched.push(key), { live: key[0] !== "/api/v1/search" });
  await vi.waitUntil(() => client.isFetching() === 0);
  fetched.length = 0;

  await createRefresher(client)({ sessionIds: ["a b"] });
  expect(fetched).toEqual(keys.slice(0, 2));
});

test("a change during a fetch is not lost", async () => {
  const client = new QueryClient();
  let stored = "old";
  const observer = watch(client, ["/api/v1/sessions"], () => {
    const read = stored;
    return new Promise((resolve) => setTimeout(resolve, 10, read));
  });
  stored = "new";
  await createRefresher(client)({ sessionIds: null });
  expect(observer.getCurrentResult().data).toBe("new");
});

test("held rows keep their order and take new figures, and a further page is added", () => {
  const row = (id, calls = 0) => ({ id, calls });
  expect(holdRows([row("a"), row("b")], [row("new"), row("b", 5), row("a"), row("older")])).toEqual({
    rows: [row("a"), row("b", 5), row("older")],
    held: 1,
  });
});
