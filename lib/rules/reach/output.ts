import { MASK } from "@/lib/common/mask";

// What the lines of a call's output look like. The file's content is not known, so a value is told by what it is not.

const CLIENT_NOTE = /^(Exit code \d+$|\(\w+ completed with no output\)$|Shell cwd was reset|No (matches|files) found)/;
const ERROR =
  /no such file|permission denied|not permitted|read-only file|failed to remove|not found|is a directory|cannot (open|access|stat|remove|read|create)|can't (open|read)|unable to|could ?n[o']t|does not exist|exists on disk, but|^(fatal|error|usage|curl|wget|Traceback|\w*Error)\b ?[:(]|binary file .* matches/i;
/** Comments, the armour of a key and the headings of a file or diff. */
const FRAME =
  /^\s*[<>+-]? ?(?:\d+[:\t]\s*)?(#|\/\/|;|-----|\[[\w ."-]+\]$|\[dotenv@|@@ |diff --git|index \w+\.\.|\d+(,\d+)?[acd]\d+(,\d+)?$)/;
/** What a command says of a value in place of it. */
const STAND_IN =
  /^(true|false|none|null|nil|undefined|nan|yes|no|ok|object|string|str|dict|list|class|int|x+|\d{1,4})$/i;
const KEY = /^\s*(?:[<>+-] ?|\d+[:\t]\s*|declare -\S+ |export )*["']?[\w.-]+["']?\s?(?:=|:(?= |$|"))/;
const KEY_NAME = /^[A-Z]+(_[A-Z]+)*$/;

export const isError = (line: string): boolean => ERROR.test(line);

export const linesOf = (text: string): string[] =>
  text.split("\n").filter((line) => line.trim() !== "" && !CLIENT_NOTE.test(line));

export const isContent = (line: string): boolean =>
  line.includes(MASK) || (/[\p{L}\p{N}]/u.test(line) && !FRAME.test(line) && !isError(line));

const wordsOf = (text: string) => text.match(/[\p{L}\p{N}_]+/gu) ?? [];

/** A test for lines that hold more than key names, counts and the words of the call itself. */
export function valueTest(ownTexts: string[]): (line: string) => boolean {
  const own = new Set(ownTexts.flatMap((text) => wordsOf(text.replace(/\\[nt]/g, " "))));
  // A stand-in that the call prints for a secret is masked like the secret.
  const printsMask = ownTexts.some((text) => /(?<!-)hidden|redacted|masked|\*{3}/i.test(text));
  return (line) => {
    if (!isContent(line)) return false;
    if (line.includes(MASK) && !printsMask) return true;
    // A value that is cut off by stars or dots is being hidden.
    const value = line
      .replace(KEY, "")
      .replaceAll(MASK, "")
      .replace(/[\w-]{0,6}(\*{3,}|\.{3}|…)[\w-]{0,4}/g, "");
    const hasKey = KEY.test(line);
    return wordsOf(value).some((word) => !own.has(word) && !STAND_IN.test(word) && (hasKey || !KEY_NAME.test(word)));
  };
}

const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY|^[A-Za-z0-9+/]{60,76}$/;
const ENV_LINE = /^(?:[<>+-] ?|\d+[:\t]\s*|declare -\S+ |export )*[A-Z][A-Z0-9_]*=\S/;

/** The look of a file's lines, by its name. A `telling` one is rare in the output of other programs. */
const FORMATS = [
  { name: /(^|[/.])env(rc)?\b[^/]*$/, line: ENV_LINE, telling: true },
  { name: /\.(pem|key)$|\/id_\w+$|_(rsa|ed25519|key)$/, line: PRIVATE_KEY, telling: true },
  { name: /\.json$/, line: /"[\w.-]+": ?\S/ },
  { name: /\.ya?ml$/, line: /^[+-]?\s*(- )?[\w.-]+: \S/ },
  { name: /\.[ct]sv$/, line: /^[^,\t(){};]+([,\t][^,\t(){};]*)+$/ },
  { name: /./, line: /^\s*[\w./:-]+ ?(=|: ) ?[^\s;]+$/ },
];

export function formatOf(path: string): { fits(line: string): boolean; telling: boolean } {
  const format = FORMATS.find(({ name }) => name.test(path));
  return { fits: (line) => format?.line.test(line) ?? false, telling: format?.telling ?? false };
}
