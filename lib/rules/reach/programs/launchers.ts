import { isFlag } from "../../shell";
import { carrying, type Data, isSpelledOut, joined, literal, NOISE, NOTHING, narrowed, wordsIn } from "../shell/data";
import { filesIn, read, type Shell, subshell } from "../shell/state";
import { load, unknownProgram } from "./interpreters";
import { type Invocation, isRoutine, optionsIn, type Program, type Programs, textsOf } from "./program";

/** Runs a command with `items` in place of `placeholder`, which may stand inside the code of an `sh -c`. */
export function runForEach(outer: Shell, command: Data[], items: Data[], placeholder: string): Data {
  const shell = subshell(outer);
  shell.variables.set("__item", items);
  const words = command.flatMap((word) => {
    if (word.text === placeholder) return items;
    if (!word.text.includes(placeholder)) return word;
    const pieces = word.text.split(placeholder);
    if (/\s/.test(word.text)) return literal(pieces.join("$__item").replaceAll("'$__item'", "$__item"));
    return items.map((item) => ({ ...item, text: pieces.join(item.text) }));
  });
  return shell.runWords(words, shell, NOTHING);
}

/** Parts a launcher's own options from the command that it runs. */
function parted(args: Data[], valued: string) {
  const start = args.indexOf(optionsIn(args, valued).operands[0] ?? NOISE);
  return { ...optionsIn(start < 0 ? args : args.slice(0, start), valued), command: start < 0 ? [] : args.slice(start) };
}

const xargs: Program = ({ args, shell, stdin }) => {
  const { command, values, texts, has } = parted(args, "n I P L d E s a arg-file max-args");
  const items = wordsIn(joined([stdin, read(shell, values("a arg-file"))]));
  const placeholder = texts("I")[0] ?? (has("i replace") ? "{}" : undefined);
  if (placeholder) return runForEach(shell, command, items, placeholder);
  return shell.runWords([...(command.length > 0 ? command : [literal("echo")]), ...items], shell, NOTHING);
};

export const environment = ({ shell }: Invocation): Data =>
  shell.loaded.length > 0 ? narrowed(carrying(shell.loaded), "part") : NOISE;

const env: Program = (invocation) => {
  const shell = subshell(invocation.shell);
  const { command } = parted(invocation.args, "u C unset chdir");
  const start = command.findIndex(({ text }) => isSpelledOut(text) && !/^\w+=/.test(text));
  load(shell, joined(start < 0 ? command : command.slice(0, start)));
  return start < 0
    ? environment({ ...invocation, shell })
    : shell.runWords(command.slice(start), shell, invocation.stdin);
};

const dotenv: Program = ({ args, shell: outer, stdin }) => {
  const shell = subshell(outer);
  const { command, values, has } = parted(args, "e f file p");
  const files = values("e f file");
  const content = read(shell, files.length > 0 ? files : [literal(".env")]);
  if (has("p") || /^(list|get)$/.test(command[0]?.text ?? "")) return narrowed(content, "part");
  load(shell, content);
  return shell.runWords(
    command.filter(({ text }, index) => index > 1 || !/^(run|--)$/.test(text)),
    shell,
    stdin,
  );
};

const launch: Program = ({ args, shell, stdin }) =>
  shell.runWords(parted(args, "p package with").command, shell, stdin);

const tasks: Program = (invocation) => {
  const { program, args, shell } = invocation;
  const [first = "", second = ""] = textsOf(args).filter((word) => !isFlag(word));
  const isLauncher = /^(exec|dlx|x)$/.test(first) || (first === "run" && /^(uv|poetry|pipenv|bundle)$/.test(program));
  if (isLauncher) return launch({ ...invocation, args: args.slice(textsOf(args).indexOf(first) + 1) });
  const task = /^run(-script)?$/.test(first) ? second : /^(make|just|task|rake)$/.test(program) ? first : "";
  shell.trace.unseen ||= task !== "" && !isRoutine(task);
  return unknownProgram(invocation);
};

/** Every recipe of a Makefile that the session wrote counts as run. */
const make: Program = (invocation) => {
  const { args, shell, stdin } = invocation;
  const [file = literal("Makefile")] = optionsIn(args, "f file").values("f file");
  const text = file.text === "-" ? stdin.text : shell.scripts.get(filesIn(file, shell)[0]?.path ?? "")?.text;
  const recipes = text?.match(/(?<=^\t[@-]?)[^@-].*/gm);
  if (!recipes) return tasks(invocation);
  const inner = subshell(shell);
  load(inner, read(inner, (text?.match(/(?<=^-?include ).*/gm) ?? []).map(literal).flatMap(wordsIn)));
  const commands = recipes.join("\n").replace(/\$\$|\$\((\w+)\)/g, (_all, name) => (name ? `\${${name}}` : "$"));
  return shell.runText(commands, inner, NOTHING);
};

/** Compose reads `.env` by itself, and `config` prints the result. */
const docker: Program = (invocation) => {
  const { program, args, shell } = invocation;
  const words = textsOf(args);
  const isConfig = words.includes("config") && (program === "docker-compose" || words.includes("compose"));
  const mounted = optionsIn(args, "v volume")
    .values("v volume")
    .map((word) => literal(word.text.split(":")[0] ?? ""));
  const implied = isConfig && !words.some((word) => word.startsWith("--env-file")) ? [literal(".env")] : [];
  return joined([unknownProgram(invocation), read(shell, [...implied, ...mounted], "given")]);
};

export const LAUNCHERS: Programs = {
  "xargs parallel": xargs,
  "dotenv dotenvx dotenv-cli env-cmd": dotenv,
  "npx bunx pnpx uvx busybox": launch,
  "npm pnpm yarn uv poetry pipenv bundle just task rake mise": tasks,
  "docker docker-compose podman": docker,
  env,
  make,
};
