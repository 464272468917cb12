import { expect, test } from "vitest";
import { pairCopies } from "./double-install";

/** "a settings 3" says `a`, by the hook in settings, at 3 seconds. */
const reportsOf = (texts: string[]) =>
  texts.map((text) => {
    const [contentHash, via, seconds] = text.split(" ");
    return { text, contentHash, via, atMs: 1000 * Number(seconds) };
  });

test.each([
  ["two installations", [], ["a settings 0", "a plugin 1"], ["a plugin 1"]],
  ["a first that came earlier, with a later time", ["a settings 1"], ["a http 0"], ["a http 0"]],
  ["equal events of one hook", [], ["a plugin 0", "a plugin 1"], []],
  ["one event that only one hook saw", ["a settings 0"], ["a http 0", "a http 1"], ["a http 0"]],
  ["other content", [], ["a settings 0", "b plugin 0"], []],
  ["the same content much later", [], ["a settings 0", "a plugin 10"], []],
])("second copies with %s", (_name, unpaired, arrivals, copies) => {
  const pairs = pairCopies(reportsOf(unpaired), reportsOf(arrivals));
  expect([...pairs.keys()].map(({ text }) => text)).toEqual(copies);
});
