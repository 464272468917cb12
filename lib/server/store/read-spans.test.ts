import { hash } from "node:crypto";
import { afterEach, expect, test, vi } from "vitest";
import { packJson } from "./codec";
import { decodeSpans } from "./read-spans";

const segment = (name) =>
  packJson(Array.from({ length: 5000 }, (_, index) => ({ id: hash("sha1", `${index}`), name })));

afterEach(() => vi.useRealTimers());

test("a large segment is decoded once while it is paged through, and again when it changes or after a pause", async () => {
  const [before, after] = [await segment("Read"), await segment("Edit")];
  vi.useFakeTimers();
  const first = await decodeSpans(before);
  expect(await decodeSpans(Buffer.from(before))).toBe(first);

  const changed = await decodeSpans(after);
  expect(changed[0].name).toBe("Edit");
  vi.runAllTimers();
  const later = await decodeSpans(after);
  expect(later).not.toBe(changed);
  expect(later).toEqual(changed);
});
