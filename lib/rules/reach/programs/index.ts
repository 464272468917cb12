import { wordList } from "@/lib/common/lists";
import { programOf } from "../../shell";
import { layersOf } from "../../wrappers";
import { CONTENT, type Data, isSpelledOut, NOTHING } from "../shell/data";
import { withinLimits } from "../shell/follow";
import { act, type Shell } from "../shell/state";
import { BUILTINS } from "./builtins";
import { CHANGES } from "./changes";
import { FILTERS } from "./filters";
import { GIT } from "./git";
import { callFunction, INTERPRETERS, runFile, unknownProgram } from "./interpreters";
import { LAUNCHERS } from "./launchers";
import { NETWORK } from "./network";
import { textsOf } from "./program";
import { SEARCHES } from "./searches";

const PROGRAMS = new Map(
  [BUILTINS, CHANGES, FILTERS, GIT, INTERPRETERS, LAUNCHERS, NETWORK, SEARCHES]
    .flatMap((programs) => Object.entries(programs))
    .flatMap(([names, program]) => wordList(names).map((name) => [name, program] as const)),
);

const MAX_WORDS = 200;

/** Follows one command, whose words are expanded, and gives what it prints. */
export function followWords(words: Data[], shell: Shell, stdin: Data): Data {
  return withinLimits(shell, () => {
    const [name, ...args] = words.slice(0, MAX_WORDS);
    // A file that is run as code, as by `eval`, has been loaded into the environment.
    if (!name || name.text === CONTENT) return NOTHING;
    const program = programOf(name.text)
      .toLowerCase()
      .replace(/(?<=^(?:python|pypy|perl|ruby|php))[\d.]+$/, "");
    const invocation = { program, args, shell, stdin };
    const called = callFunction({ ...invocation, program: name.text });
    if (called) return called;
    const known = PROGRAMS.get(program);
    const [, wrapped] = layersOf(
      textsOf(words).map((text) => ({ text, value: text })),
      "all",
    );
    if (wrapped && program !== "env" && program !== "xargs")
      return followWords(words.slice(-wrapped.length), shell, stdin);
    const isScript = name.text.includes("/") && !/(^|\/)\.?s?bin\/[^/]+$/.test(name.text);
    if (isScript) return runFile(invocation, name);
    act(shell, { verb: "run", argv: [program, ...textsOf(args)] });
    shell.trace.unseen ||= !isSpelledOut(name.text) && name.sources.length === 0;
    return (known ?? unknownProgram)(invocation);
  });
}
