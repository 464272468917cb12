import { carrying, type Data, isSpelledOut, joined, literal, NOISE, NOTHING, narrowed, type View } from "../shell/data";
import { filesIn, read, type Shell, write } from "../shell/state";
import { followCode } from "./code";
import { type Invocation, optionsIn, type Program, type Programs, textsOf } from "./program";

/** A filter's input: its files, and whatever is piped to it. A bare number is the value of an option. */
export function inputOf({ shell, stdin }: Invocation, operands: Data[]): Data {
  const files = operands.filter(({ text }) => !/^([+-]?\d+|\/dev\/(stdin|null))$/.test(text));
  return joined([stdin, read(shell, files)]);
}

const filter =
  (view: View, valued = ""): Program =>
  (invocation) =>
    narrowed(inputOf(invocation, optionsIn(invocation.args, valued).operands), view);

/** Also undoes the encoding of a name that is spelled out. */
const recoder =
  (recode: (text: string, words: string[]) => string): Program =>
  (invocation) => {
    const data = filter("whole")(invocation);
    return isSpelledOut(data.text) ? { ...data, text: recode(data.text.trim(), textsOf(invocation.args)) } : data;
  };

/** The first line of a table names its columns. */
const head: Program = (invocation) => {
  const input = inputOf(invocation, optionsIn(invocation.args, "n c").operands);
  const isTable = input.sources.every(({ files, view }) => view === "whole" && /\.[ct]sv$/.test(files.path));
  const isFirstLine = /(^| )-(n ?)?1( |$)/.test(textsOf(invocation.args).join(" "));
  return narrowed(input, isTable && isFirstLine ? "measure" : "lines");
};

const cut: Program = (invocation) => {
  const { operands, texts, has } = optionsIn(invocation.args, "d f c b delimiter fields");
  const keepsKeys =
    /^[=:]$/.test(texts("d delimiter").join()) && texts("f fields").join() === "1" && !has("complement");
  return narrowed(inputOf(invocation, operands), keepsKeys ? "keys" : "part");
};

/** A substitution for all that follows each key, which does not put it back. */
const HIDES_VALUES =
  /(?:^|[;\s])s([/|#,@])(?:(?!\1).){0,40}[=:](?:\\?\)|\\s\*| \*?)?\.[*+]\$?\1(?:(?!\1|&|\\2).){0,40}\1/;

/** A word of a key's name, which limits a substitution to the keys that hold it. */
const NAMES_A_KEY = /^[^=:]*?(?<![\w\\[-])(?!export)[A-Za-z_]{3,}/;

function viewAfterSed(script: string): View {
  if (script === "$=") return "measure";
  if (HIDES_VALUES.test(script) && !NAMES_A_KEY.test(script)) return "keys";
  return /^[\d,$;pq]*$/.test(script) ? "lines" : "part";
}

/** Rewrites a file without showing it, after saving it under `suffix`. */
function editInPlace(shell: Shell, file: Data, view: View, suffix?: string): void {
  const content = carrying(filesIn(file, shell).map((files) => ({ files, view: "whole" })));
  if (suffix) write(shell, { ...file, text: file.text + suffix }, content);
  write(shell, file, narrowed(content, view));
}

const sed: Program = (invocation) => {
  const { shell } = invocation;
  // The letters of the suffix in `-i.bak` are no options.
  const args = invocation.args.map((word) => ({ ...word, text: word.text.replace(/^-i(?=[.~_])/, "--in-place=") }));
  const { operands, has, texts } = optionsIn(args, "e f expression file");
  const words = operands.filter(({ text }) => text !== "" || !has("i"));
  const script = has("e f expression file") ? texts("e expression").join(";") : (words.shift()?.text ?? "");
  if (has("i in-place")) {
    for (const file of words) editInPlace(shell, file, viewAfterSed(script), texts("in-place")[0]);
    return NOTHING;
  }
  const included = /(?:^|[\d$/;])r ([^\s;]+)$/.exec(script)?.[1];
  const input = inputOf(invocation, included ? [...words, literal(included)] : words);
  return narrowed(input, viewAfterSed(script));
};

const awk: Program = (invocation) => {
  const { shell, args } = invocation;
  const { operands, has, texts } = optionsIn(args, "F v f i");
  const script = has("f") ? "" : (operands.shift()?.text ?? "");
  if (texts("i").includes("inplace")) for (const file of operands) write(shell, file, NOISE);
  const printed = script.match(/\bprintf?\b[^;}]*/g)?.join() ?? "$0";
  const keepsKeys = /[=:]/.test(texts("F").join()) && printed.includes("$1") && !/\$(?!1\b)/.test(printed);
  const input = narrowed(inputOf(invocation, operands), keepsKeys ? "keys" : "part");
  const opens = /getline|system|ENVIRON/.test(script);
  return opens ? joined([input, followCode(script, { ...invocation, args: [], stdin: NOTHING })]) : input;
};

const SHAPE_ONLY =
  /(?:^|\|)\s*(?:\[?(?:keys|keys_unsorted|length|type|empty|paths)(?:\[\])?\]?|has\(.{0,80}\))\s*$|to_entries[\s|.[\]]*\.key\s*$/;

const query: Program = (invocation) => {
  const { operands, has } = optionsIn(invocation.args, "o indent");
  const [script = NOTHING, ...files] = /^(e|eval|r|read)$/.test(operands[0]?.text ?? "") ? operands.slice(1) : operands;
  if (has("i in-place inplace")) {
    for (const file of files) write(invocation.shell, file, NOISE);
    return NOTHING;
  }
  // yq takes a file without a query.
  const input = inputOf(invocation, files.length > 0 || invocation.program === "jq" ? files : [script]);
  return narrowed(input, SHAPE_ONLY.test(script.text.slice(-200)) ? "measure" : "part");
};

const diff: Program = (invocation) => {
  const { operands, has } = optionsIn(invocation.args, "U C W");
  return narrowed(inputOf(invocation, operands), has("q brief") ? "measure" : "lines");
};

const sort: Program = (invocation) => {
  const { operands, values } = optionsIn(invocation.args, "k t o output");
  const [input, [target]] = [inputOf(invocation, operands), values("o output")];
  if (target) write(invocation.shell, target, input);
  return target ? NOTHING : input;
};

const tee: Program = ({ args, shell, stdin }) => {
  const { operands, has } = optionsIn(args);
  for (const file of operands) write(shell, file, stdin, has("a append") ? "append" : "replace");
  return stdin;
};

/** For programs that name their files in options, and print unless they are told where to write. */
function inAndOut({ shell, stdin }: Invocation, from: Data[], [target]: Data[], view: View): Data {
  const input = narrowed(joined([stdin, read(shell, from)]), view);
  if (!target || target.text.startsWith("/dev/std")) return input;
  write(shell, target, input);
  return NOTHING;
}

const dd: Program = (invocation) => {
  const named = (key: string) =>
    invocation.args.flatMap((word) => (word.text.startsWith(key) ? { ...word, text: word.text.slice(3) } : []));
  return inAndOut(invocation, named("if="), named("of="), "whole");
};

const openssl: Program = (invocation) => {
  const [command = "", ...words] = textsOf(invocation.args);
  const after = (option: string) => invocation.args.filter((_word, index) => words[index - 2] === option);
  const isQuiet = words.includes("-pubout") || (words.includes("-noout") && !words.includes("-text"));
  const view = isQuiet || /^(dgst|sha\d*|md5|verify|req)$/.test(command) ? "measure" : "whole";
  return inAndOut(invocation, after("-in"), after("-out"), view);
};

const sqlite: Program = (invocation) => {
  const [database, ...commands] = invocation.args.filter(({ text }) => !text.startsWith("-"));
  const imported = commands.flatMap(
    ({ text }) => /(?:^\.import (?:--\S+ )*|readfile\(')([^\s']+)/i.exec(text)?.slice(1).map(literal) ?? [],
  );
  const onlyChanges = ({ text }: Data) =>
    /^\s*(drop|delete|update|insert|alter|create)\b/i.test(text) && !/select|returning/i.test(text);
  if (commands.length > 0 && commands.every(onlyChanges)) return NOISE;
  const isShape = commands.length > 0 && commands.every(({ text }) => /^(\.tables|\.schema|pragma )/i.test(text));
  return read(invocation.shell, [database ?? NOTHING, ...imported], isShape ? "measure" : "part");
};

/** The pieces are named by a prefix and a count. */
const split: Program = (invocation) => {
  const { operands, texts } = optionsIn(invocation.args, "a b C f l n t prefix lines bytes number");
  const prefix = invocation.program === "split" ? (operands[1]?.text ?? "x") : (texts("f prefix")[0] ?? "xx");
  const input = narrowed(inputOf(invocation, operands.slice(0, 1)), "lines");
  write(invocation.shell, { ...literal(`${prefix}??`), glob: true }, input);
  return NOTHING;
};

export const FILTERS: Programs = {
  [`cat tac nl less more most bat batcat pv strings od xxd hexdump hd base32 basenc uuencode uniq shuf fold fmt pr
    expand unexpand col column paste iconv zcat bzcat xzcat zstdcat zless ptx tsort json_pp csvlook
    get-content gc`]: filter("whole"),
  tail: filter("lines", "n c"),
  "comm join look colrm csvcut csvgrep mlr xmllint xmlstarlet plutil dasel tomlq xq gron": filter("part"),
  [`wc cksum sum md5 md5sum shasum sha1sum sha224sum sha256sum sha384sum sha512sum b2sum cmp file ssh-keygen
    yamllint jsonlint dotenv-linter`]: filter("measure"),
  base64: recoder((text, words) => (words.some((word) => /^-(d|D|-decode)/.test(word)) ? decoded(text) : text)),
  rev: recoder((text) => [...text].reverse().join("")),
  tr: ({ stdin }) => stdin,
  envsubst: ({ stdin, shell }) => narrowed(joined([stdin, { ...NOTHING, sources: shell.loaded }]), "part"),
  "diff sdiff diff3 colordiff": diff,
  "awk gawk mawk nawk": awk,
  "sed gsed": sed,
  "jq yq": query,
  sqlite3: sqlite,
  "split csplit": split,
  head,
  cut,
  sort,
  tee,
  dd,
  openssl,
};

const decoded = (base64: string) => Buffer.from(base64, "base64").toString();
