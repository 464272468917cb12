import fc from "fast-check";
import { expect, test } from "vitest";
import { splitAcross } from "@/lib/common/shown-text";
import { fold, splitAtMatches } from "@/lib/common/text-match";
import { spanHolds } from "@/lib/model/find";
import { excerptOf, inSpan } from "./matches";
import { probesOf, SignatureBuilder } from "./signature";

const snippetOf = (text: string, needle: string) => excerptOf({ part: null, text }, needle)?.snippet;

function signatureOf(text: string) {
  const builder = new SignatureBuilder();
  builder.add(text);
  const signature = builder.build();
  const isSet = (bit: number) => signature[bit >> 3] & (1 << (bit % 8));
  return { mayHold: (needle: string) => probesOf(needle).every((hash) => isSet(hash % (signature.length * 8))) };
}

/** What each of the parts that match text says of a prompt. */
function answers(text: string, query: string) {
  const needle = fold(query);
  const span = { id: "", kind: "prompt", name: "", startMs: 0, text };
  return {
    search: inSpan(span, [{ part: null, text }], needle) !== undefined,
    findOnServer: spanHolds(span, needle),
    findInBrowser: spanHolds({ summary: text }, needle),
    highlight: splitAtMatches(text, needle).length > 1,
  };
}

const all = (found: boolean) => ({
  search: found,
  findOnServer: found,
  findInBrowser: found,
  highlight: found,
});

test.each([
  ["grep 'Ä(b|c)' x", "ä(B|c)", "Ä(b|c)"],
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
  expect(answers(text, query)).toEqual(all(true));
  expect(snippetOf(text, fold(query))?.match).toBe(match);
  expect(splitAtMatches(text, fold(query))[1].replace(/\s+/g, " ")).toBe(match);
});

test.each([
  ["grep 'Ä(b|c)' x", ".*"],
  ["grep 'Ä(b|c)' x", "["],
  ["café", "cafe"],
  ["cafe\u0301", "cafe"],
  ["\x1b[31mFAIL", "31m"],
])("%j is not found by %j", (text, query) => {
  expect(answers(text, query)).toEqual(all(false));
});

test("search, Find and highlighting agree on any text, and highlighting loses none of it", () => {
  const unit = fc.constantFrom(..."sSßẞıIİiσςΣeé\u0301ﬁf🚀 \n\0");
  const queries = fc.string({ unit, minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 12 }), queries, (text, query) => {
      const found = answers(text, query);
      expect(found).toEqual(all(found.search));
      expect(splitAtMatches(text, fold(query)).join("")).toBe(text);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test.each([
  ["Maße, MASSE, masse", "masse", ["", "Maße", ", ", "MASSE", ", ", "masse", ""]],
  ["Fuß", "s", ["Fu", "ß", ""]],
  ["aaa", "aa", ["", "aa", "a"]],
  ["text", "", ["text"]],
])("%j is highlighted at each %j", (text, needle, pieces) => {
  expect(splitAtMatches(text, needle)).toEqual(pieces);
});

test.each(["command", "path", "url", "name"])("Find matches a call by its %s", (field) => {
  const call = { id: "t", kind: "tool", name: "Tool", startMs: 0, target: { [field]: "Straße" } };
  expect(spanHolds(call, "strasse")).toBe(true);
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
      const part = text.slice(start % text.length).slice(0, length + 1);
      return signatureOf(text).mayHold(part);
    }),
    { seed: 1 },
  );
});

test("a signature rules out other hashes, and phrases whose words it holds", () => {
  const hash = (n: number) => (Math.imul(n, 0x9e3779b1) >>> 4).toString(16).padStart(7, "0");
  const lines = Array.from({ length: 1000 }, (_, n) => `commit ${hash(n)} the test failed and the build passed`);
  const { mayHold } = signatureOf(lines.join(" "));
  expect(lines.filter((_, n) => mayHold(hash(5000 + n))).length).toBeLessThan(20);
  expect(["the test failed", "the build failed and the test passed"].map(mayHold)).toEqual([true, false]);
});

test("a long text is highlighted in the right places, wherever it is cut into pieces", () => {
  for (let pad = 240; pad < 260; pad++) {
    const lead = "ß".repeat(pad);
    const text = `${lead}Cafe\u0301 \n\t İx${lead} café ix`;
    expect(splitAtMatches(text, "café ix")).toEqual([lead, "Cafe\u0301 \n\t İx", `${lead} `, "café ix", ""]);
  }
});

test("a match is highlighted in each line that it runs over", () => {
  const lines = splitAcross(["if (a) {", "  go();", "} // go", "end"], "\n", "{ go(); }");
  expect(lines).toEqual([["if (a) ", "{"], ["", "  go();"], ["", "}", " // go"], ["end"]]);
});
