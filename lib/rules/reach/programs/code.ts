import { carrying, type Data, joined, literal, NOISE, NOTHING, narrowed, UNKNOWN } from "../shell/data";
import { act, read, type Shell, subshell, touch, write } from "../shell/state";
import { copy } from "./changes";
import type { Invocation } from "./program";

// Code in any language is judged by the calls around its string literals. What it then prints is left to its output.

const MAX_CODE_CHARS = 10_000;
const MAX_LITERALS = 200;
const MAX_VARIABLES = 20;
const STRING =
  /"((?:[^"\\\n]|\\.){0,1000})"|'((?:[^'\\\n]|\\.){0,1000})'|`([^`]{0,1000})`|\bq[qw]?[({]([^)}]{0,200})[)}]/g;

const calling = (names: string) =>
  new RegExp(`(?:^|[^\\w$])(?:${names})(?:Sync)?\\s?\\(?\\s?(?:\\[|Path\\()?\\s?[rbf]?$`);
const DELETERS = "rmtree|rm|rm_rf?|remove|removedirs|unlink|rmdir|remove_tree|rimraf|delete";
const WRITERS = "writeFile|appendFile|createWriteStream|file_put_contents|File\\.write|truncate";

/** What is done with a literal, by the code before it or after it. The first that fits counts. */
const USES = [
  { use: "read", before: calling("readFile|read_text"), after: /^\)\.read/ },
  { use: "run", before: calling("exec|execFile|system|[Pp]open|spawn|run|call|check_\\w+|getoutput|shell_exec") },
  { use: "delete", before: calling(DELETERS), after: /^\)\.(?:unlink|rmdir)\(/ },
  { use: "write", before: calling(WRITERS), after: /^(?:,\s?(?:mode=)?["'](?:[wax]|r\+)|\)\.write_)/ },
  { use: "write", before: /["']>>?["'],\s?$/ },
  { use: "create", before: calling("mkdir|makedirs|mkdir_p"), after: /^\)\.(?:mkdir|touch)\(/ },
  { use: "copy", before: calling("copy\\w*|cp|rename|move|symlink|link") },
  {
    use: "name",
    before: calling(
      "exists?\\??|file_exists|is_?file|l?stat|access|get\\w+|chmod|includes|(?:starts|ends)[Ww]ith|print|log|puts|write|replace|\\w+path|-[defrs]",
    ),
    after: /^(?:\s(?:not )?in\s|\)\.(?:exists|stat|is_file|chmod|resolve\(\)\)))/,
  },
] as const;

const READS =
  /open|read|slurp|file_get_contents|\bfile\(|(?:require|import)\(["'][./]|load|getline|fileinput|ARGF|<>|foreach|connect/i;
const PRINTS = /print|console\.|stdout|STDOUT|stderr|puts|echo|say|dump|readfile\(|\bp[ (]|throw|raise|die|exit/;
const WALKS = /walk|readdir|opendir|listdir|scandir|iterdir|rglob|File::Find/;
const FETCHES =
  /fetch|urlopen|urlretrieve|requests?\.|httpx|https?['")]*\.(?:get|request)|axios|HTTP|LWP|file_get_contents/;
const HASHES = /hashlib|createHash|Digest/;
const KEYS =
  /(?<![/"'])\bkeys\b(?![/"'])|split\(["'][=:]["'](?:, ?1)?\)\[0\]|(?:list|sorted)\((?:json|yaml)\.\w*load|\.sections\(|fieldnames/;
const VALUES = /values|items|entries|\[(?:k|key|1)\]|\{\$(?:k|_)\}/;

/** Puts together the paths that are written in pieces, or kept in a variable. */
function folded(code: string): string {
  let text = code
    .replace(/^[ \t]*(?:#|\/\/).*$/gm, "")
    .replace(/(?:os\.|require\(.os.\)\.)?homedir\(\)|Path\.home\(\)|process\.env\.HOME/g, "'~'")
    .replace(/["'] ?[+.] ?["']/g, "")
    .replace(/["']\)? ?\/ ?["']/g, "/")
    .replace(/\b(?:join|resolve|Path)\([^()]{0,200}\)/g, (call) => call.replace(/["'], ?["']/g, "/"));
  const assignments = text.matchAll(
    /(\$?\b[A-Za-z_]\w{0,30}) ?= ?((?:(?:pathlib\.)?Path\()?(["'])[^"'\s]{1,200}\3\)?)[;\n]/g,
  );
  for (const [assignment, name = "", value = ""] of [...assignments].slice(0, MAX_VARIABLES)) {
    const use = new RegExp(`(?<![\\w$."'/-])${name.replace("$", "\\$")}(?=[,).])`, "g");
    text = text
      .replace(assignment, ";")
      .replace(use, () => value)
      .slice(0, MAX_CODE_CHARS);
  }
  return text;
}

function literalsIn(code: string) {
  return [...code.matchAll(STRING)].slice(0, MAX_LITERALS).map((match) => {
    const end = match.index + match[0].length;
    const [before, after] = [code.slice(Math.max(0, match.index - 40), match.index), code.slice(end, end + 300)];
    const use = USES.find((one) => one.before.test(before) || ("after" in one && one.after.test(after)))?.use;
    return { text: match.slice(1).join(""), use, after, inBackticks: match[0].startsWith("`") };
  });
}

/** The literals that follow one in the same call. */
const restOfCall = (after: string): string[] =>
  Array.from(after.split(/[)\]{]|\w=/, 1)[0]?.matchAll(STRING) ?? [], (match) => match.slice(1).join(""));

function runCommand(shell: Shell, text: string, rest: string[]): Data {
  if (rest.length === 0 || text.includes(" ")) return shell.runText(text, subshell(shell), NOTHING);
  return shell.runWords([text, ...rest].map(literal), subshell(shell), NOTHING);
}

/** `args` are the operands that follow the code. `echoes` says that it prints without being told to, as `perl -p`. */
export function followCode(source: string, { program, args, shell, stdin }: Invocation, echoes = false): Data {
  const code = folded(source.slice(0, MAX_CODE_CHARS));
  const reads = READS.test(code);
  const inputs = [stdin, read(shell, reads || echoes ? args : [])];
  const written: Data[] = [];
  for (const { text, use, after, inBackticks } of literalsIn(code)) {
    const file = {
      ...literal(text.replace(/^[<>]+ ?/, "").replace(/^[$#]?\{[^{}]{1,80}\}(?=\/)/, UNKNOWN)),
      glob: /[*?]/.test(text),
    };
    if (use === "run" || (inBackticks && /^(perl|ruby|php)/.test(program))) {
      inputs.push(runCommand(shell, text, restOfCall(after)));
    } else if (/^https?:\/\//.test(text)) {
      if (use !== "name" && FETCHES.test(code)) act(shell, { verb: "fetch", url: text });
    } else if (use === "write" || /^>+ ?[\w./]/.test(text)) written.push(file);
    else if (use === "delete") touch(shell, use, [file], { deep: true });
    else if (use === "create") touch(shell, use, [file]);
    else if (use === "copy")
      inputs.push(copy(shell, [file], literal(restOfCall(after)[0] ?? "/dev/stdout"), { deep: true }));
    else if (use !== "name" && !/\s/.test(file.text)) inputs.push(read(shell, [file], reads ? "whole" : "given"));
  }
  const usesEnvironment = /environ|process\.env|ENV|getenv/.test(code);
  if (/dotenv|loadEnvFile/.test(code))
    inputs.push(
      read(shell, [literal(".env")], usesEnvironment || /values|get_key|parse/.test(code) ? "whole" : "given"),
    );
  if (usesEnvironment) {
    const words = new Set(code.match(/\w+/g));
    const values = [...shell.variables].flatMap(([name, value]) => (words.has(name) ? value : []));
    inputs.push(carrying(shell.loaded), ...values, read(shell, reads ? values : []));
  }
  if (WALKS.test(code) && /open\(|readFile|read_|\.read/.test(code)) {
    inputs.push(read(shell, [literal(".")], "part", { deep: true, unsure: true }));
  }
  // It changes a file whose name it works out.
  shell.trace.unseen ||= new RegExp(`\\b(?:${DELETERS}|${WRITERS})(?:Sync)?\\([a-z]`).test(code);
  const hidesValues = HASHES.test(code) || (KEYS.test(code) && !VALUES.test(code));
  const content = narrowed(joined(inputs), hidesValues ? "keys" : "part");
  for (const file of written) write(shell, file, { ...content, text: NOISE.text });
  const prints = echoes || PRINTS.test(code) || code.includes("inherit") || /system|subprocess/.test(code);
  return prints && content.sources.length > 0 ? carrying(content.sources) : NOISE;
}
