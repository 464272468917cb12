import { isCode } from "./code";
import type { Literal } from "./literal";
import { isEnvironmentName, type Secrecy } from "./names";
import { sticky } from "./ranges";
import { isGenerated, isScrambled, isUnlikeWords, JUDGED_LENGTH } from "./shapes";
import { ARGUMENT_GAP, ITEM_GAP, NEXT_LINE } from "./syntax";

/** A secret-looking name in a text. */
export interface Name {
  text: string;
  name: string;
  secrecy: Secrecy;
  start: number;
  end: number;
}

/** A way to write a value after its name: what stands between the two, and whether the value then counts. */
interface Form {
  between: RegExp;
  counts(value: Literal, name: Name, between: string): boolean;
  /** Ends a bare value early. */
  stop?(name: Name): RegExp | undefined;
}

export const behind = ({ text, start }: Name, length: number) => text.slice(Math.max(0, start - length), start);
const isFlag = ({ name }: Name) => name.startsWith("-");
const isInList = (name: Name) => /[?&;]/.test(behind(name, 1));
/** Beside a name there is often another name, or a label for it. */
const isQuotedSecret = ({ isQuoted, head }: Literal) => isQuoted && isUnlikeWords(head);

const isQuotedAndGenerated = ({ isQuoted, head }: Literal) => isQuoted && isGenerated(head);

export const NAME_END = String.raw`(?:\\{0,3}["'\x60]\]?|\*\*|\[\d{0,4}\])?[ \t]{0,40}`;
const TYPE = String.raw`(?::[ ]?[&A-Za-z][\w&'<>[\]?| ]{0,30}?|string) ?(?==[ "'])`;
export const OPERATOR = String.raw`(?::=|=>|(?:\?\??|\|\|)= |<- |=(?!=)|:(?!:)(?:\*\*)?)`;
const YAML_TAG = String.raw`(?:!!?[a-z]{3,20}|&[a-z][a-z_-]{1,30})(?= [^\s#])`;
const VALUE_ON_NEXT_LINE = String.raw`(?:[ ]?\(?${NEXT_LINE}(?=["'][^\n]{1,200}["'][,;]?\r?(?:\n|$))| [|>][-+]?${NEXT_LINE})`;

/** `/etc/passwd:12` is a file, `:secret:name` part of an ARN, `PASS: name` a test's result, and `A= B=c` empty. */
function assigns(value: Literal, name: Name, between: string): boolean {
  if (between === ":" && /(?:[/:]|\$\{)$/.test(behind(name, 2))) return false;
  if (between.startsWith(":") && name.name === "PASS") return isScrambled(value.head);
  if (between === "= " && /^[A-Z_]+=[^=]/.test(value.head)) return false;
  // In `print("Password: " + x)` the quote closes a string.
  if (value.isQuoted) return !/^["'`]?[\s),;]/.test(value.head) || isScrambled(value.head);
  if (isFlag(name) || isInList(name)) return true;
  const end = name.end + between.length + value.head.length;
  const operator = `${name.name}${between}`.slice(-2);
  return !isCode(name.name, operator, value.head, name.text.slice(end, end + JUDGED_LENGTH));
}

export const VALUE_FIELD = `["']?(?:(?:Parameter|Secret)?[Vv]alue|default|SecretString)["']?[ ]{0,24}(?:=>|[:=])[ ]{0,24}`;
const FIELD_GAP = `["']?(?:[ ]?[,{])?(?:${NEXT_LINE}|[ ]{0,8})`;
const OTHER_FIELD = String.raw`["']?(?:[Tt]ype|description|sensitive|secure|enabled)["']?[ ]{0,24}[:=][ ]?(?:"[^"\n]{0,200}"|\w{1,20})`;
const NAME_FIELD = /(?:(?:name|key|variable)["']?[ ]{0,24}(?:=>|[:= ])[ ]{0,4}["']?|<(?:name|key)>)[\w/-]{0,60}$/i;
const SETS_VARIABLE =
  /(?:\bENV|\bsetenv|\bsetx|(?:^|[\n\t;&|:→+-] {0,8}|config(?:ure)? )set(?: -\w+)?|config(?: --\w+)?)[ \t]+(?:\S{0,60}[/:])?$/;
const SQL_STATEMENT = /\b(?:user|role|with|encrypted|login)\b[^\n]*$|\b(?:create|alter) (?:user|role) [^;]*$/i;
const STRING_WRAPPER = /(?:String(?:::from)?|SecretStr|Some|\[\]byte)\($/;
/** Another setting, statement or thing has begun. */
const OTHER_SUBJECT = /[,;] ?[\w.]+ ?[:=(]|[a-z]{2} [a-z]+ [a-z]+ |(?:id|hash|sha\d*|commit)\W*$|\w$(?<!\Wb)/i;
const WORD_AFTER_FLAG = /^(?:[-<[]|[A-Z_]+\b|(?:to|is|or|and|flag|option|for|with|the)\b)/;

const isBareCode = (head: string) => isCode("NAME", "= ", head, "");

function isSqlPassword({ head }: Literal, name: Name): boolean {
  if (!/^password$/i.test(name.name) || (/^[\s),;]/.test(head) && !isScrambled(head))) return false;
  return name.name === "PASSWORD" || SQL_STATEMENT.test(behind(name, 80));
}

/** With only space between them, a name and a value are far more often two words of a sentence. */
function standsBeside(value: Literal, name: Name, between: string): boolean {
  const { head, isQuoted } = value;
  if (/^[=:(]/.test(head) && !isScrambled(head)) return false;
  const isVariable = /[_.-]|^[A-Z]+$/.test(name.name);
  if (SETS_VARIABLE.test(behind(name, 100)))
    return isUnlikeWords(head) || (isVariable && !/^[([]|^[A-Z_]+$/.test(head));
  if (/^(?:requirepass|masterauth)$/.test(name.name)) return /^\n?$/.test(behind(name, 1)) || isUnlikeWords(head);
  if (isQuoted && name.secrecy === "password" && /#define +$/.test(behind(name, 16))) return true;
  if (name.secrecy === "key" || !isUnlikeWords(head) || /^["'`] $/.test(between)) return false;
  const standsOut = between.length > 1 || isScrambled(head) || (isVariable && isGenerated(head));
  return isQuoted || (standsOut && !/^[A-Z]+(?:_[A-Z\d]+)+$/.test(head) && !isBareCode(head));
}

/** Any default of an environment variable is a secret, even a plain word. */
const READS_ENVIRONMENT = /(?:env\w*|environ\.\w+|define|fetch|config|Property|OrDefault)\(\s{0,20}["']$/i;

/** The first whose `between` follows a name and whose value counts is taken. */
export const FORMS: Form[] = [
  // ${NAME:-value}
  {
    between: /:[-=]?(?![?+ ])/y,
    counts: ({ head }, name) => behind(name, 2) === "${" && !/^\d{1,3}(?::\d+)?$/.test(head),
    stop: () => /\}/,
  },
  // name = wrap("value")
  {
    between: sticky(String.raw`${NAME_END}(?:${TYPE})?${OPERATOR}[ ]?(?:new |\[\])?[A-Za-z][\w.:]{2,40}\((?=b?["'])`),
    counts: (value, _name, between) => (STRING_WRAPPER.test(between) ? value.isQuoted : isQuotedAndGenerated(value)),
  },
  // NAME==value, where the value's first character only seems to belong to the operator
  {
    between: /=(?=[=>][^\s"'=]\S{10})/y,
    counts: ({ head }) => isScrambled(head) && /[#@^~%\\`]|\d[A-Za-z]/.test(head),
  },
  // NAME=value, name: value, "name": "value", --name=value, ?name=value
  {
    between: sticky(String.raw`${NAME_END}(?:${TYPE})?${OPERATOR}(?:${VALUE_ON_NEXT_LINE}| ${YAML_TAG} |[ \t]{0,40})`),
    counts: assigns,
    stop: (name) => (/[?&]/.test(behind(name, 1)) ? /&/ : undefined),
  },
  // {"name": "NAME", "value": "value"}, and the same in YAML, HCL and XML
  {
    between: sticky(
      `(?:${FIELD_GAP}${OTHER_FIELD}){0,3}${FIELD_GAP}${VALUE_FIELD}|(?:</(?:name|key)>|["']>)(?:${NEXT_LINE})?(?:<(?:value|string)>)?(?=[^\\s<])`,
    ),
    counts: (value, name) => NAME_FIELD.test(behind(name, 100)) && (value.isQuoted || !isBareCode(value.head)),
    stop: ({ text, end }) => (/^(?:<|.>)/.test(text.slice(end, end + 2)) ? /<\// : undefined),
  },
  // <name>value</name>
  {
    between: /(?: [\w:]{1,30}="[^"\n]{0,200}"){0,3}>(?:<!\[CDATA\[)?/y,
    counts: ({ head }, name, between) =>
      /[<:]/.test(behind(name, 1)) &&
      /^(?:<\/|\]\]>)/.test(name.text.substr(name.end + between.length + head.length, 3)),
    stop: () => /<\/|\]\]>/,
  },
  // --name value, ["--name", "value"]
  {
    between: sticky(`${ARGUMENT_GAP}|${ITEM_GAP}`),
    counts: ({ head, isQuoted }, name, between) =>
      isFlag(name) &&
      (isUnlikeWords(head) ||
        (/^--|^-\w{0,8}[Pp]ass(?:word)?$/.test(name.name) &&
          (isQuoted ? !/^[-\s,]/.test(head) : !/ {2}|\t/.test(between) && !WORD_AFTER_FLAG.test(head)))),
  },
  // define("NAME", "value"), getenv("NAME", "default")
  {
    between: sticky(String.raw`["'],(?:${NEXT_LINE}| {0,24})(?:\w{0,8}(?:default|fallback)\w{0,6}[=:] ?)?`),
    counts: (value, name) =>
      isQuotedSecret(value) ||
      (value.isQuoted && isEnvironmentName(name.name) && READS_ENVIRONMENT.test(behind(name, 30))),
  },
  // env.NAME || "default", name == "value"
  {
    between: sticky(
      String.raw`(?:["'][)\]])?(?: ?(?:\|\||\?\?|\?:|or|[=!]==?|\{)(?:${NEXT_LINE}| ?)|\.(?:unwrap_or(?:_else)?|orElse|getOrElse|equals)\((?:\|_\| )?)`,
    ),
    counts: (value, { name }, between) =>
      isQuotedSecret(value) || (value.isQuoted && !/[={]/.test(between) && isEnvironmentName(name.replace(/.*\./, ""))),
  },
  // setName("value")
  {
    between: /\( ?/y,
    counts: (value, { secrecy }) => (secrecy === "password" ? isQuotedSecret : isQuotedAndGenerated)(value),
  },
  // BasicAuth("user", "value"), INSERT INTO … (user, password) VALUES ('user', 'value')
  {
    between: /(?:[\w, ]{0,80}\) (?:values|VALUES) ?)?\((?:(?:["'][A-Z]?[a-z@. _-]{1,60}["']|\w{1,40}), ?){1,4}/y,
    counts: (value, { name }) => isQuotedSecret(value) && !/token$/i.test(name),
  },
  // set NAME --value value
  {
    between: sticky(`["']?${ARGUMENT_GAP}(?:--(?:value|body|secret-string)|-b)(?:=|${ARGUMENT_GAP})`),
    counts: (_value, { name }, between) => between.includes("--") || isEnvironmentName(name),
  },
  // PASSWORD 'value', SET PASSWORD FOR someone = 'value'
  {
    between: sticky(`(?: {1,24}|${NEXT_LINE})(?=[EN]?')`),
    counts: isSqlPassword,
  },
  {
    between: / for \S{1,100} ?= ?(?=')/iy,
    counts: (_value, name) => /\bset $/i.test(behind(name, 5)),
  },
  // ENV NAME value, a row of a table
  {
    between: /["'`]?[ \t]{1,40}(?:[|│][ ]{1,40})?/y,
    counts: standsBeside,
  },
  // name is value, name for someone: value, [name] => value, NAME,value
  {
    between: /(?: (?:for|of) [^\n:]{1,40}:| is:?| was|\] =>) |,(?<=[A-Z],)/y,
    counts: ({ head }) => isGenerated(head) && !isBareCode(head),
  },
  // In any other syntax: the next string on the line, if it looks the part.
  {
    between: /["']?[^\n"'`]{1,60}(?=["'])/y,
    counts: (value, { name, secrecy }, between) =>
      secrecy !== "key" &&
      !/^(?:auth|pass)$/i.test(name) &&
      !OTHER_SUBJECT.test(between) &&
      (secrecy === "password" ? isQuotedSecret(value) : isQuotedAndGenerated(value) && value.head.length >= 8),
  },
];
