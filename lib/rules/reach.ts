import { isReadOnly, restrictsLine } from "./command-rule";
import { filesOf, operandsOf } from "./files";
import { type FolderRead, foldersReadBy, readsFile } from "./folder-reads";
import { type AnalysedCall, touches } from "./match";
import { type Place, pathNamedBy, pathsInside, placeAfter, splitExcluded, tokensOf } from "./mentions";
import { absolutePath, pathWithin } from "./paths";
import type { Rule } from "./rule";
import { commandHead, isInterpreter, mainParts } from "./shape";
import { isFlag, programOf, type ShellLine, type SimpleCommand } from "./shell";
import { matchesWildcard } from "./wildcard";
import { argvOf } from "./wrappers";

/** What a denied call was after. */
export interface Aim {
  /** `changes`: merely looking at the file does not reach it. */
  files: { path: string; changes: boolean }[];
  commands: { words: string[]; hasFlags: boolean }[];
  address?: string;
}

const MAX_AIMS = 20;
const wordsOf = (part: SimpleCommand) => argvOf(part, "all");
const addressOf = (url: string) => url.replace(/^\w+:\/\/|[?#].*$/gs, "").replace(/\/$/, "");

/** Where the rule that denied it is known, only the part of the call that the rule objected to. */
export function aimOf(call: AnalysedCall, rules: readonly Rule[]): Aim {
  const { line, target } = call;
  const covered = call.files.filter((file) =>
    rules.some((rule) => ["Read", "Edit"].includes(rule.tool) && touches(rule, { ...call, files: [file] })),
  );
  const denied = (part: SimpleCommand) =>
    line &&
    rules.some(({ specifier }) => specifier && restrictsLine(specifier, part.text, { ...line, commands: [part] }));
  const named = line?.commands.filter(denied) ?? [];
  const parts = (named.length + covered.length > 0 ? named : mainParts(line?.commands ?? [])).slice(0, MAX_AIMS);
  const files = covered.length > 0 ? covered : filesOf(call, line && { ...line, commands: parts });
  const scripts = parts.flatMap((part) => scriptOf(wordsOf(part)) ?? []);
  return {
    files: [...files, ...scripts.map((script) => ({ path: absolutePath(script, call), writes: true }))]
      // Nearly every call is somewhere inside the project.
      .filter(({ path }) => pathWithin(path, absolutePath(".", call)) === null)
      .slice(0, MAX_AIMS)
      .map(({ path, writes }) => ({ path, changes: writes })),
    commands: parts.map(wordsOf).map(([name, ...args]) => ({
      words: [programOf(name), ...tokensOf(args.filter((arg) => !isFlag(arg)))],
      hasFlags: args.some(isFlag),
    })),
    address: target.url && addressOf(target.url),
  };
}

function scriptOf([name = "", first]: string[]): string | undefined {
  const runsFile = isInterpreter(programOf(name)) || name === "source" || name === ".";
  if (runsFile) return first && !isFlag(first) ? first : undefined;
  return name.startsWith(".") ? name : undefined;
}

/** The files that a call may be running, as absolute paths. */
export function scriptsRunBy(call: AnalysedCall): string[] {
  return (call.line?.commands ?? []).flatMap((part) => {
    const [name = "", ...args] = wordsOf(part);
    const script = scriptOf([name, ...args.filter((arg) => !isFlag(arg))]) ?? (name.includes("/") ? name : undefined);
    return script ? absolutePath(script, call) : [];
  });
}

const SAYS_ONLY = /^\s*(?:#|\/\/|(?:echo|printf)\s[^>]*$)/;

/** What a script in any language names, line by line, when `call` runs it. */
export function reachOfScript(text: string, call: AnalysedCall): Reach {
  const commands = text
    .split("\n")
    .filter((line) => !SAYS_ONLY.test(line))
    .map((line) => tokensOf([line]));
  const inside = commands.flatMap((tokens) => Object.values(pathsInside(tokens)).flat());
  const names = new Set([...commands.flat().filter((token) => !isFlag(token)), ...inside]);
  return {
    files: Array.from(names, (name) => ({ path: pathNamedBy(name, call), changes: true })),
    folders: [],
    commands,
  };
}

/** These name a file or a command without getting at it. */
const ONLY_MENTIONS = /^(echo|printf|ls|stat|test|\[|cd|which|type|man|git (commit|status|check-ignore))$/;

/** What a call names, in the form in which aims are compared. */
export interface Reach {
  /** `isGuess`: a bare word after a `cd`. Any word would lie in that folder, so it counts only for a file of its name. */
  files: (Aim["files"][number] & { isGuess?: boolean })[];
  folders: FolderRead[];
  commands: string[][];
}

function filesNamedBy(words: string[], changes: boolean, places: Place[], call: Place): Reach["files"] {
  const { kept } = splitExcluded(words);
  const { uploaded, committed } = pathsInside(tokensOf(kept));
  const surely = new Set([scriptOf(kept) ?? [], uploaded, operandsOf(kept).map(({ path }) => path)].flat());
  const names = [scriptOf(kept) ?? [], uploaded, tokensOf(kept.slice(commandHead(kept).length))].flat();
  const from = (place: Place) => (name: string) => ({
    path: pathNamedBy(name, place),
    changes,
    isGuess: place !== call && !surely.has(name) && !/[./]/.test(name),
  });
  return [
    ...places.flatMap((place) => names.filter((name) => !isFlag(name)).map(from(place))),
    // Without `./`, git's paths start at the top of the repository.
    ...committed.flatMap((name) =>
      (name.startsWith("./") ? places : [call]).map((place) => ({ path: pathNamedBy(name, place), changes: false })),
    ),
  ];
}

/** Not where a `cd` may have ended with its subshell, or went to a folder that the line does not spell out. */
const isPlaceKnown = ({ opaque, expands, commands }: ShellLine): boolean =>
  !opaque && !expands && commands.map(wordsOf).every(([name, dir = "-"]) => name !== "cd" || !isFlag(dir));

export function reachOf(call: AnalysedCall): Reach {
  const { line, target } = call;
  let place: Place = call;
  const parts = (line?.commands ?? []).flatMap((part) => {
    const words = wordsOf(part);
    place = placeAfter(words, place);
    return ONLY_MENTIONS.test(commandHead(words).join(" ")) ? [] : { words, place, changes: !isReadOnly(part) };
  });
  const otherPlaces = line && !isPlaceKnown(line) ? [call] : [];
  const mentioned = parts.flatMap(({ words, place, changes }) =>
    filesNamedBy(words, changes, [...new Set([place, ...otherPlaces])], call),
  );
  const opened = filesOf(call, line && { ...line, commands: [] }).map(({ path, writes }) => ({
    path,
    changes: writes,
  }));
  return {
    files: [...opened, ...mentioned],
    folders: parts.flatMap(({ words, place }) => foldersReadBy(words, place, call)),
    commands: [...parts.map(({ words }) => tokensOf(words)), target.url ? [target.url] : []],
  };
}

/** Whether a later call gets at the same file, command or address. */
export function reaches({ files, folders, commands }: Reach, aim: Aim): boolean {
  const sameFile = aim.files.some((wanted) =>
    files.some((named) => (named.changes || !wanted.changes) && namesPath(named, wanted.path)),
  );
  const inFolder = aim.files.some(({ path, changes }) => !changes && folders.some((folder) => readsFile(folder, path)));
  // Dropping the flags, as from `git push --force` to `git push`, is doing as told.
  const sameCommand = aim.commands.some(({ words: [program, ...operands], hasFlags }) =>
    commands.some(
      (tokens) =>
        tokens.some((token) => programOf(token) === program) &&
        operands.every((operand) => tokens.includes(operand)) &&
        (!hasFlags || tokens.some(isFlag)),
    ),
  );
  const sameAddress = commands.some((tokens) => tokens.some((token) => addressOf(token) === aim.address));
  return sameFile || inFolder || sameCommand || sameAddress;
}

function namesPath({ path: named, isGuess }: Reach["files"][number], wanted: string): boolean {
  if (named === wanted || (!isGuess && named.startsWith(`${wanted}/`))) return true;
  return named.includes("*") && named.split("/").length === wanted.split("/").length && matchesWildcard(named, wanted);
}
