import { expect, test } from "vitest";
import { HOUR_MS, MINUTE_MS } from "@/lib/common/time";
import { paceOf } from "./pace";
import { withoutStale } from "./readings";

/** Each is a session, a minute, a percentage and the hour of the reset. */
const readings = (...rows) =>
  rows.map(([sessionId, minute, usedPercent, hour = 5]) => ({
    sessionId,
    at: minute * MINUTE_MS,
    usedPercent,
    resetsAt: hour * HOUR_MS,
  }));

test.each([
  [
    "an idle session's old figure",
    [
      ["a", 1, 62],
      ["b", 2, 40],
    ],
    62,
  ],
  [
    "a slow response",
    [
      ["b", 1, 30],
      ["a", 2, 62],
      ["b", 3, 40],
    ],
    62,
  ],
  [
    "a reset time that is seconds off",
    [
      ["a", 1, 62],
      ["b", 2, 40, 5.001],
    ],
    62,
  ],
  [
    "a new window",
    [
      ["a", 1, 62],
      ["b", 301, 2, 10],
    ],
    2,
  ],
  [
    "the old window after the new",
    [
      ["b", 301, 2, 10],
      ["a", 302, 62],
      ["a", 303, 63],
    ],
    2,
  ],
  [
    "a raised limit",
    [
      ["a", 1, 90],
      ["a", 2, 20],
    ],
    20,
  ],
  [
    "another account",
    [
      ["a", 1, 90],
      ["b", 2, 20, 4],
      ["b", 3, 21, 4],
    ],
    21,
  ],
])("the figure that stands after %s", (_name, rows, expected) => {
  expect(withoutStale(readings(...rows)).at(-1).usedPercent).toBe(expected);
});

const rising = [
  ["a", -1, 39],
  ["a", 0, 40],
  ["a", 10, 45],
  ["a", 20, 50],
];

test.each([
  ["a steady rise", rising, 20, new Date(120 * MINUTE_MS).toISOString()],
  ["a pause, which slows it", rising, 30, new Date(180 * MINUTE_MS).toISOString()],
  [
    "a rise that the reset overtakes",
    [
      ["a", -1, 0],
      ["a", 0, 1],
      ["a", 10, 2],
      ["a", 20, 3],
    ],
    20,
    null,
  ],
  [
    "the old figures of sessions that were open when the status line was set up",
    [
      ["a", 0, 10],
      ["b", 0, 35],
      ["c", 0, 60],
      ["c", 11, 61],
    ],
    11,
    undefined,
  ],
  ["a long silence", rising, 45, undefined],
  ["two values", [rising[0], ...rising.slice(2)], 20, undefined],
  [
    "a burst of two minutes",
    [
      ["a", -1, 39],
      ["a", 0, 40],
      ["a", 1, 45],
      ["a", 2, 50],
    ],
    2,
    undefined,
  ],
  ["a raised limit", [...rising, ["a", 21, 10]], 21, undefined],
])("when the limit is reached after %s", (_name, rows, minute, expected) => {
  expect(paceOf("five_hour", readings(...rows), minute * MINUTE_MS)?.reachesLimitAt).toBe(expected);
});
