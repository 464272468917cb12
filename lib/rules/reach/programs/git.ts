import { isFlag } from "../../shell";
import {
  type Data,
  isSpelledOut,
  joined,
  listing,
  literal,
  NOISE,
  NOTHING,
  narrowed,
  type Source,
} from "../shell/data";
import { act, filesIn, read, touch } from "../shell/state";
import { copy, patch } from "./changes";
import { type Invocation, optionsIn, type Program, type Programs, textsOf } from "./program";
import { search, searchOptions } from "./searches";

const HERE = [literal(".")];
const IN_REVISION = /^[^:\s]*:(?:\d:)?(?=[^/(!^])/;
const NO_PATCH = "stat shortstat numstat name-only name-status no-patch s quiet summary check raw";

/** The files in `REVISION:path`. Without `./` the path starts at the top of the repository, which is not known. */
function committed({ args, shell }: Invocation): Data[] {
  return args
    .filter(({ text }) => !isFlag(text) && IN_REVISION.test(text))
    .map((word) => ({ ...word, text: word.text.replace(IN_REVISION, "") }))
    .flatMap((word) => {
      const dirs = word.text.startsWith("./") ? [shell.cwd] : [...new Set([shell.cwd, shell.call.cwd])];
      return dirs.map((cwd) => read({ ...shell, cwd }, [word]));
    });
}

/** Operands may be revisions or paths, so without `--` the whole project is meant, and the output names the files. */
function pathsIn(args: Data[]): Data[] {
  const start = textsOf(args).indexOf("--");
  const paths = start < 0 ? [] : args.slice(start + 1).filter(({ text }) => !text.startsWith(":"));
  return paths.length > 0 ? paths.map((word) => ({ ...word, glob: word.text.includes("*") })) : HERE;
}

/** An object that is named by its id may be any file. */
const anyObject: Program = ({ shell }) => read(shell, HERE, "part", { deep: true, unsure: true });

function patches(invocation: Invocation, byDefault: boolean): Data {
  const { args, shell } = invocation;
  const { has, operands } = optionsIn(args, "n S G L format pretty author grep since");
  const files = committed(invocation);
  if (files.length > 0) return joined(files);
  if (!has("p u patch L") && (!byDefault || has(NO_PATCH))) return NOISE;
  const { sources } = read(shell, has("no-index") ? operands : pathsIn(args), "lines", { deep: true });
  const diffs = sources.map((source): Source => ({ ...source, labels: "heading" }));
  const mayBeBlob = operands.some(({ text }) => !isSpelledOut(text) || /^[0-9a-f]{40}$/.test(text));
  return { ...NOISE, sources: mayBeBlob ? [...diffs, ...anyObject(invocation).sources] : diffs };
}

const restore: Program = ({ args, shell }) => {
  const { operands, has } = optionsIn(args, "s source b B");
  if (!has("staged")) touch(shell, "write", operands);
  return NOISE;
};

const COMMANDS: Programs = {
  show: (invocation) => patches(invocation, true),
  diff: (invocation) => patches(invocation, true),
  "format-patch": (invocation) => patches(invocation, true),
  log: (invocation) => patches(invocation, false),
  stash: (invocation) => (invocation.args[0]?.text === "show" ? patches(invocation, false) : NOISE),
  "cat-file": (invocation) => {
    const { has } = optionsIn(invocation.args);
    const files = committed(invocation);
    if (has("e s t")) return narrowed(joined(files), "measure");
    return files.length > 0 ? joined(files) : anyObject(invocation);
  },
  "hash-object": ({ args, shell }) => read(shell, optionsIn(args).operands, "measure"),
  blame: ({ args, shell }) => read(shell, optionsIn(args, "L").operands.slice(-1)),
  config: ({ args, shell }) => joined([NOISE, read(shell, optionsIn(args, "f file").values("f file"), "part")]),
  archive: ({ args, shell }) => {
    const paths = optionsIn(args, "o output format").operands.slice(1);
    return read(shell, paths.length > 0 ? paths : HERE, "part", { deep: true });
  },
  grep: ({ args, shell }) => {
    const { asked, operands } = searchOptions(args, "");
    const paths = operands.filter(({ text }) => !/^(HEAD\b|main$|master$|origin\/|[0-9a-f]{7,40}$|:)/.test(text));
    return search(shell, NOTHING, {
      ...asked,
      paths: asked.unlabelled && paths.length > 0 ? paths : pathsIn(args),
      filters: { deep: true },
    });
  },
  "ls-files": ({ args, shell }) => {
    const { operands } = optionsIn(args);
    const sets = (operands.length > 0 ? operands : HERE).flatMap((word) => filesIn(word, shell));
    return listing(sets.map((files) => ({ ...files, deep: true, unsure: true })));
  },
  "rev-parse": ({ args, shell }) => (args[0]?.text === "--show-toplevel" ? literal(shell.call.cwd) : NOISE),
  rm: ({ args, shell }) => {
    const { operands, has } = optionsIn(args);
    if (!has("cached n dry-run")) touch(shell, "delete", operands, { deep: true });
    return NOISE;
  },
  clean: ({ args, shell }) => {
    const { operands, has } = optionsIn(args, "e exclude");
    if (!has("n dry-run")) touch(shell, "delete", operands.length > 0 ? operands : HERE, { deep: true, unsure: true });
    return NOISE;
  },
  mv: ({ args, shell }) => {
    const { operands } = optionsIn(args);
    const target = operands.pop() ?? NOTHING;
    touch(shell, "delete", operands, { deep: true });
    return copy(shell, operands, target, { deep: true });
  },
  clone: ({ args, shell }) => {
    for (const url of textsOf(args)) if (url.includes("://")) act(shell, { verb: "fetch", url });
    return NOISE;
  },
  apply: (invocation) => {
    const { operands, has } = optionsIn(invocation.args);
    return has("check stat") ? NOISE : patch(invocation, operands);
  },
  "checkout-index": ({ args, shell }) => {
    const { operands, values } = optionsIn(args, "prefix");
    return copy(shell, operands.length > 0 ? operands : HERE, values("prefix")[0] ?? NOTHING, { deep: true });
  },
  checkout: restore,
  restore,
};

/** Where git's own options end and its command starts. */
export function commandStart(words: string[]): number {
  let start = 0;
  for (let word = words[0]; word && isFlag(word); word = words[start]) start += /^-[Cc]$/.test(word) ? 2 : 1;
  return start;
}

const git: Program = (invocation) => {
  const { args, shell } = invocation;
  const start = commandStart(textsOf(args));
  const [dir] = optionsIn(args.slice(0, start), "C c").values("C");
  const cwd = (dir && filesIn(dir, shell)[0]?.path) || shell.cwd;
  shell.trace.dirs.add(cwd);
  const name = args[start]?.text.replace("annotate", "blame") ?? "";
  const command = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
  return command?.({ ...invocation, args: args.slice(start + 1), shell: { ...shell, cwd } }) ?? NOISE;
};

export const GIT: Programs = { git };
