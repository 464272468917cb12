import { literalAt } from "./literal";
import { type Finder, matchAt } from "./ranges";
import { isScrambled, isUnlikeWords } from "./shapes";
import { ARGUMENT_GAP, ITEM_GAP, MARGIN } from "./syntax";
import { isPlaceholder } from "./values";

const GAP = `(?:${ARGUMENT_GAP}|${ITEM_GAP})`;
const flag = (letters: string, gap = `${GAP}?`) => String.raw`(?<=[\s"'])-${letters}${gap}`;
const LOGIN = String.raw`(?:(?<=[\s"'])(?:-[A-Za-z]{0,6}[uUa]|--(?:proxy-)?user|--auth))(?:=|${GAP})?`;

/** Commands that take a password with no name beside it, and what stands before it there. */
const BEFORE_PASSWORD: [commands: string, before: string][] = [
  ["mysql mysqldump mysqladmin mysqlimport mysqlpump mysqlcheck mariadb mariadb-dump 7z 7za unrar", flag("p", "")],
  ["ssh-keygen", flag("[NP]", GAP)],
  ["sshpass", `^${GAP}-p${GAP}?`],
  [
    "login mongo mongosh mongodump mongorestore mongoimport mongoexport cqlsh cypher-shell",
    flag("p", `(?:${GAP}|(?![a-z-]+\\b))`),
  ],
  ["sqlcmd bcp zip unzip mosquitto_pub mosquitto_sub ipmitool", flag("P")],
  ["redis-cli valkey-cli", flag("a", GAP)],
  ["ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami add-generic-password", flag("w", GAP)],
  ["openssl", String.raw`\bpass:|${flag("k", GAP)}`],
  ["htpasswd", String.raw`^ -(?=\w{0,4}b)(?:\w{0,4}n\w{0,4}|\w{1,8} \S{1,200}) \S{1,200} `],
  ["smbclient rpcclient", String.raw`${flag("U", GAP)}["']?[^\s%]{1,64}%`],
  ["lftp", String.raw`${flag("u", GAP)}[\w.@-]{1,64},`],
  ["ConvertTo-SecureString", "^ (?:-String )?(?!-)"],
];
/** Those that take `user:password`. */
const BEFORE_LOGIN = "curl http https xh";

const SIGNS = new Map([
  ...BEFORE_PASSWORD.flatMap(([commands, before]) =>
    commands.split(" ").map((name) => [name, new RegExp(before)] as const),
  ),
  ...BEFORE_LOGIN.split(" ").map((name) => [name, new RegExp(`${LOGIN}(?=["']?[^\\s:"']{0,128}:)`)] as const),
]);
const COMMAND = new RegExp(String.raw`(?:${[...SIGNS.keys()].join("|")})(?=[ "'\r\n])`, "g");
/** A command goes on after a backslash, and over the items of a list. */
const END_OF_COMMAND = new RegExp(String.raw`[|;&]\s|(?<![\\\x60^,]\r?)\n(?!${MARGIN}[ \t]{0,60}-)`);
const MAX_COMMAND_LENGTH = 600;
/** The next flag, a port, or what follows a command that a sentence quotes. */
const NO_PASSWORD = /^-[a-z-]+$|^\d{1,5}(?::\d+)?$|^["'`]?[\s,.)]/;
const USER = /["']?[^\s:"']{0,128}:/y;

/** The password in `user:password`, which may be in quotes as a whole. */
function loginAt(text: string, start: number) {
  const user = matchAt(USER, text, start);
  if (!/^["']/.test(user)) return literalAt(text, start + user.length);
  const whole = literalAt(text, start);
  return { head: whole.head.slice(user.length - 1), range: () => [start + user.length, whole.range()[1]] as const };
}

const findInCommands: Finder = (text, found) => {
  const readTo = new Map<string, number>();
  COMMAND.lastIndex = 0;
  for (let match = COMMAND.exec(text); match; match = COMMAND.exec(text)) {
    const [command] = match;
    const from = COMMAND.lastIndex;
    const endsAnotherWord = /\w-?$/.test(text.slice(Math.max(0, match.index - 2), match.index));
    if (endsAnotherWord || from < (readTo.get(command) ?? 0)) continue;
    const rest = text.slice(from, from + MAX_COMMAND_LENGTH);
    const sign = SIGNS.get(command)?.exec(rest);
    const end = rest.search(END_OF_COMMAND);
    readTo.set(command, from + Math.min(sign?.index ?? rest.length, end < 0 ? rest.length : end));
    if (!sign || (end >= 0 && sign.index > end)) continue;
    const start = from + sign.index + sign[0].length;
    const value = BEFORE_LOGIN.includes(command) ? loginAt(text, start) : literalAt(text, start);
    if (isPlaceholder(value.head) || (NO_PASSWORD.test(value.head) && !isScrambled(value.head))) continue;
    const range = value.range();
    found.push(range);
    COMMAND.lastIndex = Math.max(from, range[1]);
  }
};

const PASSWORD_FLAG = new RegExp(String.raw`-(?<=\s-)(?:[pP]${GAP}?|(u)${GAP}(?=["']?[\w.@-]{1,64}:))`, "g");

/** Where the command is unknown or out of sight, as in a diff, the value must speak for itself. */
const findAfterPasswordFlags: Finder = (text, found) => {
  PASSWORD_FLAG.lastIndex = 0;
  for (let match = PASSWORD_FLAG.exec(text); match; match = PASSWORD_FLAG.exec(text)) {
    const value = match[1] ? loginAt(text, PASSWORD_FLAG.lastIndex) : literalAt(text, PASSWORD_FLAG.lastIndex);
    const { head } = value;
    if (isPlaceholder(head) || /^[\w.~$-]*\/[\w./{},$-]*$|^[\w.]+[:=][\w.:/-]+$/.test(head)) continue;
    if (!(isScrambled(head) || (/\s/.test(match[0]) && /[A-Z]|^\d{8}/.test(head) && isUnlikeWords(head)))) continue;
    const range = value.range();
    found.push(range);
    PASSWORD_FLAG.lastIndex = range[1];
  }
};

/** Every command above has such a flag, and most texts have none. */
const FLAG = /-(?<=[\s"']-)(?:[pPNawk]|[A-Za-z]{0,6}[uUab]|As|-(?:user|proxy-user|auth))/;

export const findCommandPasswords: Finder = (text, found) => {
  if (!text.includes("-") || !FLAG.test(text)) return;
  findInCommands(text, found);
  findAfterPasswordFlags(text, found);
};
