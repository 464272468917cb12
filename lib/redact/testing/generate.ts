import fs from "node:fs";
import { Random } from "@/lib/demo/random";
import { MARKER, type Redactor } from "..";

export const linesOf = (file: string | URL) =>
  fs
    .readFileSync(file, "utf8")
    .split("\n")
    .filter((line) => line && !line.startsWith("# "))
    .map((line) => line.replaceAll("⏎", "\n"));

const DIGITS = "0123456789";
const ALPHANUMERIC = `${DIGITS}abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ`;
const SYMBOLS = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~";

const drawn = (random: Random, alphabet: string, length: number) =>
  Array.from({ length }, () => random.pick([...alphabet])).join("");

export const SECRETS: Record<string, (random: Random) => string> = {
  "20 characters with every symbol": (random) => drawn(random, ALPHANUMERIC + SYMBOLS, 20),
  "12 to 40 characters with common symbols": (random) =>
    drawn(random, `${ALPHANUMERIC}!@#$%^&*()-_=+[]{}<>?`, random.between(12, 40)),
  "letters and digits": (random) => drawn(random, ALPHANUMERIC, random.between(16, 40)),
  digits: (random) => random.between(1, 9) + drawn(random, DIGITS, random.between(7, 15)),
  hex: (random) => random.hex(random.pick([32, 40, 64])),
  base64: (random) => Buffer.from(random.hex(2 * random.between(16, 48)), "hex").toString("base64"),
};

export const NAMES = ["db password", "password", "client secret", "api key", "access token", "smtp pass", "secret key"];
const capital = (word: string) => word[0].toUpperCase() + word.slice(1);
const STYLES: Record<string, (words: string[]) => string> = {
  ENV: (words) => words.join("_").toUpperCase(),
  snake: (words) => words.join("_"),
  flag: (words) => words.join("-"),
  camel: ([first, ...rest]) => first + rest.map(capital).join(""),
  Pascal: (words) => words.map(capital).join(""),
};

export const withName = (line: string, name: string) =>
  line.replace(/‹(\w+)›/g, (_, style) => STYLES[style](name.split(" ")));

const QUOTINGS: Record<string, (secret: string) => string> = {
  "": (secret) => secret,
  d: (secret) => secret.replace(/["\\]/g, "\\$&"),
  s: (secret) => secret.replace(/['\\]/g, "\\$&"),
  h: (secret) => secret.replaceAll("'", "'\\''"),
  q: (secret) => secret.replaceAll("'", "''"),
  x: (secret) => secret.replace(/[<>&"]/g, (symbol) => `&#${symbol.charCodeAt(0)};`),
  u: (secret) => encodeURIComponent(secret).replace(/['()]/g, escape),
};

const eachLine = (text: string, write: (line: string, index: number) => string) => text.split("\n").map(write);
const coloured = (line: string) =>
  `\u001b[35m${line.replace(/password|secret|key|token/i, "\u001b[1;31m$&\u001b[m")}\u001b[0m`;

/** The ways in which a text reaches a payload. */
export const CARRIERS: Record<string, (text: string) => unknown> = {
  plain: (text) => text,
  "among other lines": (text) => `Here's the "config":\r\n${text}\r\nThat's all.`,
  "read with line numbers": (text) =>
    eachLine(text, (line, index) => `${String(index + 9).padStart(6)}→${line}`).join("\n"),
  "found by grep": (text) => eachLine(text, (line, index) => `src/app.conf:${index + 9}:${line}`).join("\n"),
  "in a diff": (text) => `@@ -1,2 +1,3 @@\n${eachLine(text, (line) => `+${line}`).join("\n")}`,
  "in a patch": (text) => ({ structuredPatch: [{ lines: [" before", ...eachLine(text, (line) => `-${line}`)] }] }),
  "in colour": (text) => eachLine(text, coloured).join("\n"),
  "in JSON": (text) => JSON.stringify({ file: "a.txt", content: `first line\n${text}\nlast line` }),
  "in JSON in JSON": (text) => JSON.stringify({ body: JSON.stringify({ content: `first line\n${text}\n` }) }),
};

export interface Miss {
  place: string;
  kind: string;
  carrier: string;
  stored: string;
}

/** A secret counts as masked only if all that is left is some of what stood before it and some of what stood after. */
export function missesIn(redactor: Redactor, places: string[], seed: number, rounds: number) {
  const random = new Random(seed);
  const misses: Miss[] = [];
  let tried = 0;
  for (const place of places) {
    for (const [kind, makeSecret] of Object.entries(SECRETS)) {
      for (let round = 0; round < rounds; round++, tried++) {
        const [carrier, carry] = random.pick(Object.entries(CARRIERS));
        const [head, quoting, tail] = withName(place, random.pick(NAMES)).split(/§([dshqxu]?)/);
        const [before, after] = JSON.stringify(carry(`${head}§${tail}`)).split("§");
        const stored = JSON.stringify(redactor.value(carry(head + QUOTINGS[quoting](makeSecret(random)) + tail)));
        const [first, ...rest] = stored.split(MARKER);
        if (rest.length !== 1 || !before.startsWith(first) || !after.endsWith(rest[0]))
          misses.push({ place, kind, carrier, stored });
      }
    }
  }
  return { tried, misses };
}
