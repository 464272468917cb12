import { expect, test } from "vitest";
import { groupBy } from "@/lib/common/lists";
import { createRedactor } from ".";
import { CARRIERS, linesOf, missesIn, NAMES, SECRETS, withName } from "./testing/generate";

const redactor = createRedactor([]);
const ROUNDS = 20;

test("99% of generated secrets are masked whole, of every kind, and no place is a blind spot", () => {
  const places = linesOf(new URL("testing/places.txt", import.meta.url));
  const { tried, misses } = missesIn(redactor, places, 17, ROUNDS);
  const kinds = Object.keys(SECRETS).length;
  const worseThan = (most: number, by: "kind" | "place") =>
    [...groupBy(misses, (miss) => miss[by]).values()].filter((group) => group.length > most).map(([first]) => first);
  expect(worseThan((0.01 * tried) / kinds, "kind")).toEqual([]);
  expect(worseThan(0.05 * kinds * ROUNDS, "place")).toEqual([]);
}, 60_000);

test.each(["password: §", "spring.datasource.password=§", "DB_PASSWORD=§", '{"password": "§d"}'])(
  "99% of generated secrets are masked whole in %s",
  (place) => {
    const { tried, misses } = missesIn(redactor, [place], 5, 200);
    expect(misses.length).toBeLessThanOrEqual(tried / Object.keys(SECRETS).length / 100);
  },
);

test("masks a WordPress salt that has spaces in it", () => {
  const salt = "q|7 Zk+;Xw{3$Vb!p@R9 ^mT<c2#Ld~f&Y)h8[Ns*J4=uG_e%K6>zA,o/B1?xQ-:";
  for (const name of ["AUTH_KEY", "NONCE_KEY", "LOGGED_IN_SALT"]) {
    expect(redactor.text(`define('${name}',    '${salt}');`)).toBe(`define('${name}',    '[REDACTED]');`);
  }
});

test.each([
  ["Permission to use Bash with command rm acme has been denied.", "Permission to use # has been denied."],
  ["<command-name>/acme</command-name> acme", "<command-name>#</command-name>#"],
  ["Tell acme that it has been denied", "#"],
])("a pattern spares only Claude Code's own words in %j", (text, kept) => {
  const masked = createRedactor(["[^.]+"]).text(text);
  expect(masked).toBe(kept.replaceAll("#", "[REDACTED]"));
  expect(createRedactor(["[^.]+"]).text(masked)).toBe(masked);
});

test.each(linesOf(new URL("testing/ordinary-code.txt", import.meta.url)))("leaves %j", (line) => {
  for (const name of NAMES) {
    for (const carry of Object.values(CARRIERS)) {
      const carried = carry(withName(line, name));
      expect(redactor.value(carried)).toEqual(carried);
    }
  }
});
