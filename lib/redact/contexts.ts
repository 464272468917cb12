import { literalAt } from "./literal";
import type { Finder } from "./ranges";
import { findInSentences } from "./sentences";
import { isScrambled, isUnlikeWords, looksRandom } from "./shapes";
import { isPlaceholder } from "./values";

const isLiteral = (value: string) => !isPlaceholder(value);

interface ContextPattern {
  /** A text without it is spared the pattern. The search is quickest for one that starts with a rare character. */
  hint: string;
  find: Finder;
}

/** A secret that is the expression's last part, and its group. */
const matching = (hint: string, pattern: RegExp, isSecret = isLiteral): ContextPattern => ({
  hint,
  find(text, found) {
    for (const { 0: whole, 1: value = "", index } of text.matchAll(pattern)) {
      if (isSecret(value)) found.push([index + whole.length - value.length, index + whole.length]);
    }
  },
});

/** A secret, in quotes or bare, that follows the expression. */
const after = (hint: string, pattern: RegExp, isSecret = isLiteral): ContextPattern => ({
  hint,
  find(text, found) {
    pattern.lastIndex = 0;
    while (pattern.test(text)) {
      const { head, range } = literalAt(text, pattern.lastIndex);
      if (isPlaceholder(head) || !isSecret(head)) continue;
      const secret = range();
      found.push(secret);
      pattern.lastIndex = secret[1];
    }
  },
});

const IN_URLS = [
  matching("@", /:\/\/[^\s:/@"'<>]{0,256}:(?!\d+[/?#])((?:[^\s"'<>/]{1,512}|[^\s"'<>@:]{1,128}))(?=@[\w[${])/g),
  // A password that nobody has encoded for an address.
  matching("@", /:\/\/[\w.%-]{0,64}:(?!\d{2,5}\/)(\S{8,128})(?=@[a-z\d][\w.-]{0,128}(?:[\s:/?"']|$))/g, isScrambled),
  matching("@", /:\/\/([\w-]{20,256})(?=@|:x-oauth-basic@|:@)/g, looksRandom),
  matching("hooks.slack.com", /hooks\.slack\.com\/(?:services|workflows|triggers)\/([\w/]{20,})/g),
  matching("/api/webhooks/", /\/api\/webhooks\/\d{1,24}\/([\w-]{20,})/g),
  matching("gram.org", /api\.telegram\.org\/bot(\d{1,16}:[\w-]{30,})/g),
  matching("&", /[?&](?:sig|[Ss]ignature|X-(?:Amz|Goog)-Signature)=([\w%+/=-]{20,})/g),
];

/** Go's MySQL driver, and Oracle's tools. */
const IN_ADDRESSES = [
  ...["@tcp(", "@unix("].map((hint) =>
    matching(hint, /(?<=^|[\s"'`=(→+-]|:\d{1,7}:|:\/\/)[A-Za-z_][\w-]{0,63}:(?!\/\/)(\S{1,128})(?=@(?:tcp|unix)\()/g),
  ),
  ...["qlplus ", "oracle:"].map((hint) =>
    matching(hint, /(?:sqlplus (?:-\w{1,10} ){0,3}["']?|oracle:\w{1,8}:)\w{1,64}\/(\S{1,128})(?=@)/g),
  ),
];

const IDENTIFIED_BY = /\bidentified (?:with \w{1,40} )?by (?:password )?/gi;
/** The same words are also English. */
const IN_SQL =
  /(?:IDENTIFIED|identified(?<=(?:(?:user|USER|to|TO) (?!is |be |was )\S{1,100}|@\S{1,100})\s{1,40}identified)) (?:with \w{1,40} |WITH \w{1,40} )?(?:by|BY) (?=["'])/g;
const IN_SQL_STATEMENTS = [after("", IN_SQL), after("", IDENTIFIED_BY, isUnlikeWords)];

const ARGUMENT = String.raw`\s{0,40}(?:"[^"\n]{0,200}"|'[^'\n]{0,200}'|[\w.$]{1,60}),`;

/** A function that takes a password after `skipped` other arguments. */
const inCall = (hint: string, name: string, skipped: number, isSecret?: (head: string) => boolean) =>
  after(hint, new RegExp(String.raw`${name}\((?:${ARGUMENT}){${skipped}}\s{0,40}(?=["'])`, "g"), isSecret);

const IN_CALLS = [
  inCall("PDO(", "PDO", 2),
  inCall("qli(", "mysqli", 2),
  inCall("Connection(", "getConnection", 2),
  inCall("connect(", "connect", 2, isUnlikeWords),
  inCall("gin(", "[lL]ogin", 1, isUnlikeWords),
  inCall("jwt.", "jwt.(?:sign|verify|encode|decode)", 1),
  after("=(", /auth=\((?:["'][^\n"']{1,128}["']|[\w.]{1,64}), ?(?=["'])/g),
];

const PIPED =
  /\b(?:echo(?: -n)?|printf(?: ["']?%s["']?)?) (?=\S{1,200} ?\| ?(?:sudo -S|[^\n|]{0,200}(?:--password-stdin| secret (?:set|create|put))))/g;

const IN_PIPES = [
  after("ho ", PIPED),
  after("printf ", PIPED),
  matching("passwd", /\becho ["']?[\w.-]{1,64}:(\S{1,128}?)(?=["']? ?\| ?(?:sudo )?chpasswd)/g),
];

/** Spares a text all of `rules` unless it has `hint`. */
const group = (hint: string, rules: ContextPattern[]): ContextPattern => ({
  hint,
  find(text, found) {
    for (const rule of rules) if (text.includes(rule.hint)) rule.find(text, found);
  },
});

/** Finds the secrets that have no name, by what stands around them. */
export const findInContexts: Finder = group("", [
  group("://", IN_URLS),
  group("@", IN_ADDRESSES),
  group("(", IN_CALLS),
  group("|", IN_PIPES),
  group("fied ", IN_SQL_STATEMENTS),
  group("FIED ", IN_SQL_STATEMENTS),
  group("word ", [after("machine ", /\blogin \S{1,128}\s{1,16}password (?=\S)/g), { hint: "", find: findInSentences }]),
  matching("Bearer ", /\bBearer ([\w.~+/=-]{16,})/g, looksRandom),
  after("qctl ", /rabbitmqctl (?:add_user|change_password) \S{1,128} /g),
  after("user ", /\bnet user [\w.-]{1,64} /g, isUnlikeWords),
  // A line of ~/.pgpass.
  matching(":5432:", /:5432:[\w*-]{1,64}:[A-Za-z*][\w.-]{0,63}:(\S+)/g),
]).find;
