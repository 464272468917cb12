import { parseArgs } from "node:util";
import { wordList } from "@/lib/common/lists";
import type { Data } from "../shell/data";
import type { Shell } from "../shell/state";

export interface Invocation {
  program: string;
  args: Data[];
  stdin: Data;
  shell: Shell;
}

/** Notes what a program does, and gives what it prints. */
export type Program = (invocation: Invocation) => Data;

/** Programs by their names, which a key lists with white space between them. */
export type Programs = Record<string, Program>;

/** A project's own script or task may do anything. One with an everyday name is taken at its word. */
export const isRoutine = (name: string): boolean =>
  /^(tests?|build|lint|check|typecheck|format|fmt|install|ci|dev|start|all)(:[\w:-]+|\.\w+)?$/.test(name);

export const textsOf = (words: Data[]): string[] => words.map(({ text }) => text);

/** `valued` lists the options that take a value, which would otherwise pass for an operand. */
export function optionsIn(args: Data[], valued = "") {
  const options = Object.fromEntries(wordList(valued).map((name) => [name, { type: "string" as const }]));
  const { tokens } = parseArgs({ args: textsOf(args), options, strict: false, tokens: true });
  const given = (names: string) =>
    tokens.flatMap((token) => (token.kind === "option" && names.split(" ").includes(token.name) ? token : []));
  const values = (names: string) =>
    given(names).flatMap(({ index, inlineValue, value }) => {
      const word = args[inlineValue ? index : index + 1];
      return word && value !== undefined ? { ...word, text: value } : [];
    });
  return {
    operands: tokens.flatMap((token) => (token.kind === "positional" ? (args[token.index] ?? []) : [])),
    has: (names: string) => given(names).length > 0,
    values,
    texts: (names: string) => textsOf(values(names)),
  };
}
