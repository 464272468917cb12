import { expect, test } from "vitest";
import { coalesce } from "./coalesce";

function heldRuns() {
  const runs = [];
  const ask = coalesce((_db, items) => new Promise((resolve, reject) => runs.push({ items, resolve, reject })));
  const started = (count) => expect.poll(() => runs.length, { interval: 1 }).toBe(count);
  return { runs, ask, started };
}

test("callers who come during a run share the next one, never the run itself", async () => {
  const { runs, ask, started } = heldRuns();
  const db = {};
  const first = ask(db, "a");
  await started(1);
  const later = [ask(db, "b"), ask(db, "c")];
  runs[0].resolve("old");
  await started(2);
  runs[1].resolve("new");
  expect(runs.map(({ items }) => items)).toEqual([["a"], ["b", "c"]]);
  expect(await Promise.all([first, ...later])).toEqual(["old", "new", "new"]);
});

test("a run that fails or hangs costs only its own callers", async () => {
  const { runs, ask, started } = heldRuns();
  const db = {};
  const failing = ask(db, "a");
  await started(1);
  ask(db, "hangs");
  runs[0].reject(new Error("lost"));
  await expect(failing).rejects.toThrow("lost");
  await started(2);
  const last = ask(db, "c");
  await started(3);
  runs[2].resolve("fine");
  expect(await last).toBe("fine");
});

test("a transaction shares nothing with the pool", async () => {
  const ask = coalesce(async (_db, items) => items);
  expect(await Promise.all([ask({}, "pool"), ask({}, "transaction")])).toEqual([["pool"], ["transaction"]]);
});
