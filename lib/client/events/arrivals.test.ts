import { expect, test } from "vitest";
import { withArrivals } from "./arrivals";

const at = (second: number) => new Date(second * 1000).toISOString();

/** A page that looked at the seconds from `newest` back to `oldest`. */
const page = (seconds: number[], nextCursor: string | null, newest = seconds[0], oldest = seconds.at(-1)) => ({
  items: seconds.map((second) => ({ sessionId: "a", id: `${second}`, at: at(second) })),
  nextCursor,
  read: { newestAt: at(newest), oldestAt: at(oldest) },
});
const countdown = (from: number, length: number) => Array.from({ length }, (_, index) => from - index);

test.each([
  [
    "an overlap keeps the older rows and their cursor",
    page([5, 4, 3], "3"),
    page([6, 5, 4], "4"),
    page([6, 5, 4, 3], "3"),
  ],
  ["a gap starts again", page([5, 4, 3], "3"), page([9, 8, 7], "7"), page([9, 8, 7], "7")],
  ["a late event takes its place", page([6, 4, 3], "3"), page([6, 5, 4], "4"), page([6, 5, 4, 3], "3")],
  ["a deleted one goes", page([6, 5, 4], "4"), page([7, 6, 4], "4"), page([7, 6, 4], "4")],
  ["a whole list replaces all", page([5, 4, 3], "3"), page([5], null), page([5], null)],
  ["a search goes on where it was", page([], "1", 5, 1), page([6], "2", 6, 2), page([6], "1", 6, 1)],
  ["a long list is cut back", page(countdown(400, 300), "x"), page([401, 400, 399], "y"), page([401, 400, 399], "y")],
])("%s", (_name, shown, newest, expected) => {
  expect(withArrivals(shown, newest)).toEqual(expected);
});
