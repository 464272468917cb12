import { isFlag, programOf } from "../../shell";
import {
  CONTENT,
  carrying,
  type Data,
  isSpelledOut,
  joined,
  literal,
  NOISE,
  NOTHING,
  narrowed,
  wordsIn,
} from "../shell/data";
import { follow } from "../shell/follow";
import { act, filesIn, read, type Shell, subshell, write } from "../shell/state";
import { followCode } from "./code";
import { type Invocation, isRoutine, optionsIn, type Program, type Programs, textsOf } from "./program";

/** A word with spaces is a path only if it ends in an extension. */
const isPathLike = ({ text }: Data) =>
  !isFlag(text) && isSpelledOut(text) && (/\s/.test(text) ? /\w\.\w{1,5}$/ : /[./]/).test(text);

/** A program of which only this is known: the files and the environment that it is given. */
export function unknownProgram({ args, shell, stdin }: Invocation): Data {
  const files = args.map((word) => ({ ...word, text: word.text.replace(/^--?[\w-]+=@?|^@(?=\.)/, "") }));
  const given = read(shell, files.filter(isPathLike), "given");
  // A text that it is given may be a command to run.
  const inTexts = [stdin, ...args].filter(({ text }) => /\s/.test(text)).flatMap(wordsIn);
  const mentioned = read(shell, inTexts.filter(isPathLike), "given", { unsure: true });
  const { sources } = narrowed(joined([stdin, given, mentioned, ...args, carrying(shell.loaded)]), "given");
  return { ...NOISE, sources };
}

export function load(shell: Shell, data: Data): void {
  shell.loaded = joined([carrying(shell.loaded), data]).sources;
}

function withArguments(shell: Shell, args: Data[]): Shell {
  const inner = subshell(shell);
  inner.variables.set("@", args.slice(1));
  for (const [index, word] of args.slice(0, 10).entries()) inner.variables.set(`${index}`, [word]);
  return inner;
}

export function callFunction({ program, args, shell, stdin }: Invocation): Data | undefined {
  const body = shell.functions.get(program);
  return body && follow(body, withArguments(shell, [NOTHING, ...args]), stdin);
}

/** The text of a script, if a recorded call wrote it. */
function textOf(script: Data, args: Data[], shell: Shell): string | undefined {
  const piped = shell.call.pipes.get(script.text);
  if (piped) return isSpelledOut(piped.text) ? piped.text : undefined;
  const path = filesIn(script, shell)[0]?.path ?? "";
  act(shell, { verb: "run", argv: [path, ...textsOf(args)] });
  const known = shell.scripts.get(path);
  if (!known) return undefined;
  shell.trace.texts.push(known.text);
  if (known.callId !== shell.call.id) shell.trace.via = known.callId;
  return known.text;
}

function unseenScript(invocation: Invocation, script: Data, args: Data[]): Data {
  invocation.shell.trace.unseen ||= !isRoutine(programOf(script.text));
  return unknownProgram({ ...invocation, args: [script, ...args] });
}

function shellCode(code: Data, shell: Shell, stdin: Data): Data {
  load(shell, code);
  // A script that is piped to a shell is run as much as one that is named.
  for (const { files, view } of code.sources) {
    if (view === "whole" && code.text === CONTENT) act(shell, { verb: "run", argv: [files.path] });
  }
  return shell.runText(code.text, shell, stdin);
}

const sh: Program = (invocation) => {
  const { args, shell, stdin } = invocation;
  const start = args.findIndex(({ text }, index) => !isFlag(text) && !/^-\w*o$/.test(args[index - 1]?.text ?? ""));
  const { has } = optionsIn(start < 0 ? args : args.slice(0, start));
  const [script, ...rest] = start < 0 || has("s") ? [] : args.slice(start);
  if (has("version help")) return NOISE;
  if (!script) return shellCode(stdin, withArguments(shell, [NOTHING, ...optionsIn(args).operands]), NOTHING);
  if (has("c")) return shellCode(script, withArguments(shell, rest), stdin);
  const echoed = has("x v") ? read(shell, [script], "part") : NOTHING;
  if (has("n")) return echoed;
  const text = textOf(script, rest, shell);
  if (text === undefined) return joined([echoed, unseenScript(invocation, script, rest)]);
  return shell.runText(text, withArguments(shell, [script, ...rest]), stdin);
};

const source: Program = ({ args: [script = NOTHING, ...rest], shell, stdin }) => {
  const text = textOf(script, rest, shell);
  if (text !== undefined) return shell.runText(text, shell, stdin);
  const content = script.text === "/dev/stdin" ? stdin : read(shell, [script]);
  load(shell, content);
  // It prints nothing, but for a line that is no command.
  return { ...NOTHING, sources: narrowed(content, "given").sources };
};

const INLINE = { python: "c", node: "e eval p print", perl: "e E", ruby: "e", php: "r" };
const VALUED = {
  python: "m W X",
  node: "r require import env-file env-file-if-exists",
  perl: "M I F",
  ruby: "r I",
  php: "d",
};
/** Modules that print the file that they are given. */
const PRINTING_MODULES = /^(json\.tool|base64|fileinput|tokenize|quopri)$/;

const interpreter =
  (language: keyof typeof INLINE): Program =>
  (outer) => {
    // In `node -pe` and `node -p -e` the code follows the `e`.
    const args = outer.args.flatMap((word, index) => {
      if (language !== "node") return word;
      return word.text === "-p" && outer.args[index + 1]?.text === "-e"
        ? []
        : word.text === "-pe"
          ? literal("-p")
          : word;
    });
    const { operands, has, texts, values } = optionsIn(args, `${INLINE[language]} ${VALUED[language]}`);
    const shell = subshell(outer.shell);
    const invocation = { ...outer, shell, args: operands };
    const usesDotenv = texts("r require import").some((name) => name.startsWith("dotenv"));
    load(shell, read(shell, [...values("env-file env-file-if-exists"), ...(usesDotenv ? [literal(".env")] : [])]));
    const [module] = language === "python" ? texts("m") : [];
    if (module && PRINTING_MODULES.test(module)) return joined([outer.stdin, read(shell, operands)]);
    if (module)
      return shell.runWords([literal(module), ...args.slice(textsOf(args).indexOf(module) + 1)], shell, outer.stdin);
    if (has(INLINE[language])) {
      const code = joined(values(INLINE[language]), "\n");
      const isInPlace = language !== "node" && args.some(({ text }) => /^-[0-9lnpw]*i/.test(text));
      if (!isInPlace)
        return followCode(code.text, { ...invocation, stdin: joined([outer.stdin, code]) }, has("p n print"));
      for (const file of operands) write(shell, file, NOISE);
      return NOTHING;
    }
    const [script, ...rest] = operands;
    if (has("version v V help test check")) return NOISE;
    if (!script || script.text === "-") return followCode(outer.stdin.text, { ...invocation, args: rest });
    const text = textOf(script, rest, shell);
    return text === undefined
      ? unseenScript(invocation, script, rest)
      : followCode(text, { ...invocation, args: rest });
  };

/** A program that is named by its path, and may be a script. */
export function runFile(invocation: Invocation, script: Data): Data {
  const { shell, args, stdin } = invocation;
  const text = textOf(script, args, shell);
  if (text === undefined) return unseenScript(invocation, script, args);
  const language = programOf(/^#!.*?(\S+)[ \t]*$/m.exec(text.slice(0, 100))?.[1]);
  if (/^(python|node|perl|ruby|php)/.test(language)) return followCode(text, { ...invocation, program: language });
  return shell.runText(text, withArguments(shell, [script, ...args]), stdin);
}

export const INTERPRETERS: Programs = {
  "sh bash zsh dash ksh ash": sh,
  "source .": source,
  eval: ({ args, shell, stdin }) => shellCode(joined(args, " "), shell, stdin),
  "python pypy": interpreter("python"),
  "node nodejs tsx ts-node bun": interpreter("node"),
  perl: interpreter("perl"),
  ruby: interpreter("ruby"),
  php: interpreter("php"),
};
