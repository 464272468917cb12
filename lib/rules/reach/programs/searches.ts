import { isFlag } from "../../shell";
import { type Data, joined, listing, literal, NOTHING, narrowed, type Source } from "../shell/data";
import type { FileSet } from "../shell/file-set";
import { act, filesIn, read, type Shell, touch } from "../shell/state";
import { runForEach } from "./launchers";
import { type Invocation, optionsIn, type Program, type Programs, textsOf } from "./program";

const HERE = [literal(".")];
const PATTERN_OPTIONS = "e f regexp file";
const SEARCH_OPTIONS = `${PATTERN_OPTIONS} A B C m after-context before-context context max-count`;

/** A plain pattern as a glob for the names that it picks from a list. */
function globOf(pattern: string): string | undefined {
  const plain = pattern.replace(/^\^|\$$|\\(?=\.)/g, "");
  return /^[\w./-]+$/.test(plain) ? `*${plain.replace(/^\.\//, "")}${pattern.endsWith("$") ? "" : "*"}` : undefined;
}

function namesMatching(names: FileSet[], pattern: string, inverts: boolean): FileSet[] {
  const globs = pattern.split(/\\?\|/).map(globOf);
  if (!globs.every((glob) => glob !== undefined)) return names.map((files) => ({ ...files, unsure: true }));
  return names.map((files) =>
    inverts ? { ...files, except: [...(files.except ?? []), ...globs] } : { ...files, only: globs },
  );
}

export interface Search {
  pattern: string;
  /** Empty for a search of what is piped in. */
  paths: Data[];
  filters: Partial<FileSet>;
  prints: "lines" | "matches" | "names" | "counts";
  unlabelled?: boolean;
  inverts?: boolean;
}

export function search(shell: Shell, stdin: Data, { pattern, paths, filters, prints, ...how }: Search): Data {
  const content = read(shell, paths, "whole", filters);
  const labels = how.unlabelled ? undefined : "prefix";
  const sources = content.sources.map((source): Source => ({ ...source, labels }));
  const input = joined([stdin, { ...content, sources }]);
  if (prints === "names" || prints === "counts") {
    const names = prints === "names" ? sources.map(({ files }): FileSet => ({ ...files, unsure: true })) : [];
    return { ...narrowed(input, "measure"), names };
  }
  const found = narrowed(input, "lines", how.inverts ? "" : pattern);
  const names = namesMatching(stdin.names, pattern, how.inverts ?? false);
  if (prints === "lines") return { ...found, names };
  // A match that starts its line and holds no `=` or ends with one is the name of a key.
  const isKey = /^\^(?:\[\^[=:#]+\]|\[[\w-]+\]|[\w*+\\])+[=:]?$/.test(pattern.slice(0, 100));
  const view = isKey ? "keys" : "part";
  return { ...found, names, sources: found.sources.map((one) => (one.view === "lines" ? { ...one, view } : one)) };
}

/** The options that grep, ripgrep and `git grep` share. */
export function searchOptions(args: Data[], valued: string) {
  const options = optionsIn(args, `${SEARCH_OPTIONS} ${valued}`);
  const { operands, has, texts } = options;
  const pattern = has(PATTERN_OPTIONS) ? texts("e regexp").join("|") : (operands.shift()?.text ?? "");
  const quiet = has("c count q quiet silent count-matches") ? "counts" : undefined;
  const listed = has("l L files-with-matches files-without-match name-only") ? "names" : quiet;
  const prints: Search["prints"] = listed ?? (has("o only-matching") ? "matches" : "lines");
  return { ...options, asked: { pattern, prints, inverts: has("v invert-match"), unlabelled: has("h no-filename") } };
}

const grep: Program = ({ args, shell, stdin }) => {
  const { operands, has, texts, asked } = searchOptions(args, "d include exclude exclude-dir");
  const deep = has("r R recursive dereference-recursive") || texts("d").includes("recurse") || undefined;
  const filters = { deep, only: texts("include"), except: texts("exclude exclude-dir") };
  return search(shell, stdin, { ...asked, paths: deep && operands.length === 0 ? HERE : operands, filters });
};

/** Whether it skips hidden and ignored files is left to the output, which names each file. */
const ripgrep: Program = ({ args, shell, stdin }) => {
  const { operands, has, texts, asked } = searchOptions(args, "g t T r M j glob iglob type type-not replace max-depth");
  const globs = texts("g glob iglob");
  const only = [...globs.filter((glob) => !glob.startsWith("!")), ...texts("t type").map((type) => `*.${type}`)];
  const filters = { deep: true, only, except: globs.flatMap((glob) => /^!(.*)/s.exec(glob)?.[1] ?? []) } as const;
  if (has("files")) return listing(touch(shell, "list", [literal(asked.pattern || ".")], { ...filters, unsure: true }));
  const paths = operands.length === 0 && stdin.text === "" ? HERE : operands;
  return search(shell, stdin, { ...asked, paths, filters, unlabelled: has("I no-filename json heading") });
};

function findFilters(words: string[]): Partial<FileSet> {
  const filters = { only: [] as string[], except: [] as string[] };
  words.forEach((word, index) => {
    const glob = words[index + 1];
    if (!glob || !/^-i?(name|path|wholename)$/.test(word)) return;
    const isLeftOut =
      /^(!|-not)$/.test(words[index - 1] ?? "") ||
      (words[index + 2] === "-prune" && /^-or?$/.test(words[index + 3] ?? ""));
    filters[isLeftOut ? "except" : "only"].push(glob);
  });
  const depth = words.includes("-maxdepth") ? Number(words[words.indexOf("-maxdepth") + 1]) : undefined;
  const isUnsure = words.some((word) => /^-(i?regex|newer|[acm](time|min)|size|empty|perm|user)$/.test(word));
  return { ...filters, deep: true, maxDepth: depth || undefined, unsure: isUnsure || undefined };
}

function find({ args, shell }: Invocation): Data {
  const words = textsOf(args);
  const first = words.findIndex((word) => (isFlag(word) && !/^-[HLP]$/.test(word)) || /^[(!]$/.test(word));
  const roots = (first < 0 ? args : args.slice(0, first)).filter(({ text }) => !isFlag(text));
  const found = listing(touch(shell, "list", roots.length > 0 ? roots : HERE, findFilters(words)));
  if (words.includes("-delete")) for (const files of found.names) act(shell, { verb: "delete", files });
  const commands = words.flatMap((word, start) => {
    if (!/^-(exec|ok)(dir)?$/.test(word)) return [];
    const end = words.findIndex((last, index) => index > start && (last === ";" || last === "+"));
    return runForEach(shell, args.slice(start + 1, end < 0 ? undefined : end), [found], "{}");
  });
  return commands.length > 0 ? joined(commands) : words.includes("-delete") ? NOTHING : found;
}

const ls: Program = ({ args, shell }) => {
  const { operands, has } = optionsIn(args);
  const listed = touch(shell, "list", operands.length > 0 ? operands : HERE);
  const dotglob = has("a A all almost-all");
  const inside = listed.flatMap(({ path }) => filesIn({ ...literal(`${path}/*`), glob: true }, { ...shell, dotglob }));
  return listing([...listed, ...(has("d") ? [] : inside)]);
};

export const SEARCHES: Programs = {
  "grep egrep fgrep zgrep ugrep ggrep": grep,
  "rg ag ack": ripgrep,
  "ls tree eza exa": ls,
  find,
};
