import fc from "fast-check";
import { expect, test } from "vitest";
import { fold } from "./fold";
import { probesOf, signatureOf } from "./signature";
import { snippetOf } from "./snippet";

test.each([
  ["run NPM Test now", "npm test", "NPM Test"],
  ["Исправь КОРЗИНУ", "корзин", "КОРЗИН"],
  ["ΟΔΟΣΤΡΩΜΑ", "οδος", "ΟΔΟΣ"],
  ["Maße der Straße", "STRASSE", "Straße"],
  ["İSTANBUL", "istanbul", "İSTANBUL"],
  ["le cafe\u0301 noir", "CAFÉ", "cafe\u0301"],
  ["修复购物车", "购物", "购物"],
  ["\x1b[31mFAIL\x1b[0m cart", "fail cart", "FAIL cart"],
  ["ship 🚀 it", "🚀", "🚀"],
  ["exit code 1\r\n\t  no such file", "1 no such", "1 no such"],
  ["a\0b 100%_\\", "%_\\", "%_\\"],
])("%j is found by %j", (text, query, match) => {
  expect(snippetOf(text, fold(query))?.match).toBe(match);
});

test("a snippet marks where it was cut", () => {
  const { before, after } = snippetOf(`${"a".repeat(99)} needle ${"b".repeat(999)}`, "needle");
  expect([before, after]).toEqual([`…${"a".repeat(31)} `, ` ${"b".repeat(119)}…`]);
});

test("a snippet starts at a word or a folder", () => {
  expect(snippetOf("/home/dev/storefront/src/parcel/parcel-page.test.tsx", "test").before).toBe(
    "…/src/parcel/parcel-page.",
  );
});

test("a signature never rules out a part of its text", () => {
  const texts = fc.string({ unit: "binary", minLength: 1, maxLength: 600, size: "max" });
  fc.assert(
    fc.property(texts, fc.nat(), fc.nat(80), (text, start, length) => {
      const signature = signatureOf(text);
      const part = text.slice(start % text.length).slice(0, length + 1);
      const bits = probesOf(part).map((hash) => hash % (signature.length * 8));
      return bits.every((bit) => signature[bit >> 3] & (1 << (bit % 8)));
    }),
    { seed: 1 },
  );
});
