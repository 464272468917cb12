import type { ParameterExpansionPart, Word, WordPart } from "unbash";
import { carrying, type Data, isSpelledOut, joined, literal, NOISE, NOTHING, narrowed, wordsIn } from "./data";
import { choicesIn } from "./file-set";
import { type Shell, subshell } from "./state";

const MAX_WORDS = 100;

export function valuesOf(name: string, shell: Shell): Data[] {
  const known = shell.variables.get(name === "*" ? "@" : name);
  if (known) return known;
  if (name === "HOME") return [literal(shell.homeDir)];
  if (name === "PWD") return [literal(shell.cwd)];
  if (name === "CLAUDE_PROJECT_DIR") return [literal(shell.call.cwd)];
  if (/^(TMPDIR|RANDOM|\$)$/.test(name)) return [literal(name === "TMPDIR" ? "/tmp" : "0")];
  const mayBeLoaded = shell.loaded.length > 0 && !/^(PATH|USER|SHELL|\W)$/.test(name);
  return [mayBeLoaded ? narrowed(carrying(shell.loaded), "part") : NOISE];
}

function parameter({ parameter: name, prefix, operation }: ParameterExpansionPart, shell: Shell): Data[] {
  const values = valuesOf(name, shell);
  const operand = operation && "operand" in operation ? operation.operand : undefined;
  if (operation?.type === "Default" && operand) {
    if (operation.operator.endsWith("+") || values[0] === NOISE) return expand(operand, shell);
    return values;
  }
  const keepsKey =
    operation?.type === "Remove" && operation.operator.startsWith("%") && /^[=:]/.test(operand?.value ?? "");
  if (prefix === "#" || keepsKey)
    return values.map((value) => ({ ...narrowed(value, keepsKey ? "keys" : "measure"), text: "0" }));
  if (prefix === "!") return valuesOf(values[0]?.text ?? "", shell);
  return operation ? values.map((value) => narrowed(value, "part")) : values;
}

type Follow = (part: Extract<WordPart, { script: unknown }>, shell: Shell) => Data;

const substitute: Follow = ({ text }, shell) => {
  const command = text.startsWith("`") ? text.slice(1, -1) : text.slice(2, -1);
  const printed = shell.runText(command, subshell(shell), NOTHING);
  return { ...printed, text: printed.text.trimEnd() };
};

/** The texts that one part of a word may give. */
function alternatives(part: WordPart, shell: Shell): Data[] {
  switch (part.type) {
    case "SimpleExpansion":
      return valuesOf(part.text.slice(1), shell);
    case "ParameterExpansion":
      return parameter(part, shell);
    case "CommandExpansion":
      return [substitute(part, shell)];
    case "ProcessSubstitution": {
      const { pipes } = shell.call;
      const printed = substitute(part, shell);
      const path = `/dev/fd/${100 + pipes.size}`;
      pipes.set(path, printed);
      return [literal(path)];
    }
    case "DoubleQuoted":
    case "LocaleString":
      return combine(part.parts, shell);
    case "BraceExpansion":
      return choicesIn(part.text).map((text) => ({ ...literal(text), glob: /[*?[]/.test(text) }));
    case "Glob":
      return [{ ...literal(part.text), glob: true }];
    case "ExtendedGlob":
      return [{ ...literal("*"), glob: true }];
    case "ArithmeticExpansion":
      return [literal("0")];
    default:
      return [literal(part.value)];
  }
}

export function combine(parts: readonly WordPart[], shell: Shell): Data[] {
  let words = [NOTHING];
  for (const part of parts) {
    const endings = alternatives(part, shell).slice(0, Math.ceil(MAX_WORDS / words.length));
    words = words.flatMap((start) => endings.map((ending) => joined([start, ending])));
  }
  return words;
}

const SPLITS = new Set(["SimpleExpansion", "ParameterExpansion", "CommandExpansion"]);

/** A word as an assignment takes it, without splitting. */
export const expandWhole = (word: Word, shell: Shell): Data[] =>
  word.parts ? combine(word.parts, shell) : [literal(word.value)];

/** The arguments that a word becomes. */
export function expand(word: Word, shell: Shell): Data[] {
  const words = expandWhole(word, shell);
  if (!word.parts?.some(({ type }) => SPLITS.has(type))) return words;
  // What `wc` made of a file is spelled out only as a stand-in.
  return words.flatMap((one) => (isSpelledOut(one.text) && one.sources.length > 0 ? one : wordsIn(one)));
}
