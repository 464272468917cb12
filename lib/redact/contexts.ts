import { secretValueAt } from "./assignments";
import { secrecyOf } from "./names";
import type { Finder } from "./ranges";
import { findInSentences } from "./sentences";
import { isPlaceholder, isSecretLiteral, looksRandom } from "./values";

/** A secret known by what stands before it. `hint` is a cheap test that spares most texts the expression. */
function after(hint: string, pattern: RegExp, isSecret = (value: string) => !isPlaceholder(value)): Finder {
  return (text, found) => {
    if (!text.includes(hint)) return;
    for (const { 0: whole, 1: value = "", index } of text.matchAll(pattern)) {
      if (isSecret(value)) found.push([index + whole.length - value.length, index + whole.length]);
    }
  };
}

/** A value whose name is the expression's group, judged as in an assignment. */
function named(hint: string, pattern: RegExp): Finder {
  return (text, found) => {
    if (!text.includes(hint)) return;
    pattern.lastIndex = 0;
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const range = secretValueAt(text, match[1] ?? "", pattern.lastIndex);
      if (range === null) continue;
      found.push(range);
      pattern.lastIndex = range[1];
    }
  };
}

const findXmlElements: Finder = (text, found) => {
  if (!text.includes("</")) return;
  for (const { 1: name = "", 2: value = "", index } of text.matchAll(/<([\w.-]{3,40})>([^<\n]+)<\/\1>/g)) {
    const secrecy = secrecyOf(name);
    const start = index + name.length + 2;
    if (secrecy && isSecretLiteral(name, secrecy, value)) found.push([start, start + value.length]);
  }
};

const IN_URLS = [
  after("@", /:\/\/[^\s:/@"'<>]{0,256}:(?!\d+[/?#])((?:[^\s"'<>/]{1,512}|[^\s"'<>@:]{1,128}))(?=@[\w[${])/g),
  after("@", /:\/\/([\w-]{20,256})(?=@|:x-oauth-basic@|:@)/g, looksRandom),
  after("hooks.slack.com", /hooks\.slack\.com\/(?:services|workflows|triggers)\/([\w/]{20,})/g),
  after("/api/webhooks/", /\/api\/webhooks\/\d{1,24}\/([\w-]{20,})/g),
  after("api.telegram.org", /api\.telegram\.org\/bot(\d{1,16}:[\w-]{30,})/g),
  after("&", /[?&](?:sig|[Ss]ignature|X-(?:Amz|Goog)-Signature)=([\w%+/=-]{20,})/g),
];

const IN_FLAGS = [
  named("--", /(?<![\w-])(--[a-z][a-z-]{2,40}) (?![-<[]|[A-Z_]+\b|(?:to|is|or|and|flag|option|for|with|the)\b)/g),
  after("curl ", /\s(?:-u|--user)[ =]?["']?[^\s:"']{1,128}:(?!\d+\s)([^\s"'\\]+)/g),
  after("mysql", /\bmysql\w{0,8} [^\n|;&]{0,200}?(?<= )-p["']?([^\s"'\\]+)/g),
  after("sshpass", /sshpass -p ?["']?([^\s"'\\]+)/g),
  after(" login ", /\b(?:docker|podman|az|registry) login [^\n|;&]{0,200}?(?<= )-p ["']?([^\s"'\\]+)/g),
  after("redis-cli", /redis-cli [^\n|;&]{0,200}?(?<= )-a ["']?([^\s"'\\]+)/g),
];

const findInUrls: Finder = (text, found) => {
  if (text.includes("://")) for (const find of IN_URLS) find(text, found);
};

const findInFlags: Finder = (text, found) => {
  if (text.includes("-") && /-[-pua]/.test(text)) for (const find of IN_FLAGS) find(text, found);
};

const findInNetrc = after("machine ", /\blogin \S{1,128}\s{1,16}password (\S+)/g);

const findAfterPassword: Finder = (text, found) => {
  if (text.includes("assword ")) for (const find of [findInNetrc, findInSentences]) find(text, found);
};

/** The environment of a container: `- name: DB_PASSWORD`, and on the next line its `value:`. */
const NAME_THEN_VALUE = /name"?: "?([A-Z][A-Z0-9_]{2,60})"?,?[\s\d→+-]{1,60}"?value"?: /g;

export const CONTEXT_FINDERS: Finder[] = [
  findInUrls,
  findInFlags,
  findAfterPassword,
  findXmlElements,
  after("Bearer ", /\bBearer ([\w.~+/=-]{16,})/g, looksRandom),
  after("BY '", /IDENTIFIED (?:WITH \w{1,40} )?BY '([^'\n]+)/g),
  after("PASSWORD '", /PASSWORD '([^'\n]+)/g),
  named("ENV ", /\bENV ([A-Z_]{3,60}) +/g),
  named("aws_", /configure set (aws_\w{3,40}) +/g),
  named("- name: ", NAME_THEN_VALUE),
  named('"value": ', NAME_THEN_VALUE),
];
