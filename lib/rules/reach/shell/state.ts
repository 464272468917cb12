import type { SyntaxNode } from "unbash";
import { MASK } from "@/lib/common/mask";
import { absolutePath } from "../../paths";
import { CONTENT, carrying, type Data, isSpelledOut, joined, type Source, UNKNOWN, type View } from "./data";
import type { FileSet } from "./file-set";

/** `given` is a file handed to a program that is not known here, and `create` an empty file or folder. */
export type FileVerb = "read" | "list" | "write" | "create" | "delete" | "given";

type Writing = "replace" | "append" | "copy";

export type Action =
  /** `from` is what a write holds. A copy keeps the names of what it copies. */
  | { verb: FileVerb; files: FileSet; from?: Source[]; how?: Writing }
  | { verb: "run"; argv: string[] }
  | { verb: "fetch"; url: string }
  | { verb: "send"; from: Source[] };

/** The text of a file that a call wrote, which shows what running it does. */
export interface Script {
  text: string;
  callId: string;
}

/** What one call does, as far as its input tells. */
export interface Trace {
  /** `part` is the simple command of the call's own line that led to it. */
  actions: (Action & { part: string })[];
  printed: Data;
  /** The call's own command and scripts. Output that only repeats them comes from no file. */
  texts: string[];
  /** The folders that it works in. */
  dirs: Set<string>;
  /** It runs a script or opens a file that the record does not show. */
  unseen: boolean;
  /** The call that wrote a script that this one runs. */
  via?: string;
}

/** The state of the shell that is being followed. A subshell gets a copy, with the same trace and scripts. */
export interface Shell {
  cwd: string;
  homeDir: string;
  variables: Map<string, Data[]>;
  functions: Map<string, SyntaxNode>;
  /** The files that were loaded into the environment. */
  loaded: Source[];
  dotglob?: boolean;
  trace: Trace;
  scripts: Map<string, Script>;
  call: { id: string; cwd: string; part: string; depth: number; steps: number; pipes: Map<string, Data> };
  /** Follows a command line, or one command, and gives what it prints. */
  runText(text: string, shell: Shell, stdin: Data): Data;
  runWords(words: Data[], shell: Shell, stdin: Data): Data;
}

export const subshell = (shell: Shell): Shell => ({ ...shell, variables: new Map(shell.variables) });

const MAX_ACTIONS = 1000;

export function act({ trace, call }: Shell, action: Action): void {
  if (trace.actions.length < MAX_ACTIONS) trace.actions.push({ ...action, part: call.part });
  else trace.unseen = true;
}

/** Longer than any path that a system takes. */
const MAX_PATH = 1024;

/** The files that a word names. A folder that is not spelled out may be any folder. */
export function filesIn(word: Data, shell: Shell): FileSet[] {
  if (word.names.length > 0) return word.names;
  // A name that was taken for a secret may be any file's.
  const text = word.text === MASK ? UNKNOWN : word.text.replace(/^file:\/\//, "").replaceAll(CONTENT, UNKNOWN);
  if (!text || text === "-" || text.length > MAX_PATH) return [];
  if (isSpelledOut(text)) {
    return [{ path: absolutePath(text, shell), glob: word.glob ? (shell.dotglob ? "dots" : "shell") : undefined }];
  }
  const path = absolutePath(text.replace(new RegExp(`^${UNKNOWN}+(/|$)`), "/**/*$1").replace("/*/", "/"), shell);
  const isNameKnown = isSpelledOut(text.slice(text.lastIndexOf("/") + 1));
  return [{ path: path.replaceAll(UNKNOWN, "*"), glob: "dots", unsure: isNameKnown ? undefined : true }];
}

/** Notes that a command does this to the files that the words name. */
export function touch(shell: Shell, verb: FileVerb, words: Data[], more?: Partial<FileSet>): FileSet[] {
  // The names that another command listed keep its filters.
  const sets = words.flatMap((word) =>
    filesIn(word, shell).map((files) =>
      word.names.length > 0 && files.deep ? { ...more, ...files } : { ...files, ...more },
    ),
  );
  for (const files of sets) act(shell, { verb, files });
  return sets;
}

/** The content of the files that the words name. */
export function read(shell: Shell, words: Data[], view: View = "whole", more?: Partial<FileSet>): Data {
  const parts = words.map((word) => {
    const piped = shell.call.pipes.get(word.text);
    if (piped) return piped;
    const sets = touch(shell, view === "given" ? "given" : "read", [word], more);
    const data = carrying(sets.map((files) => ({ files, view })));
    return { ...data, text: shell.scripts.get(sets[0]?.path ?? "")?.text ?? data.text };
  });
  return joined(parts);
}

const MAX_SCRIPTS = 10;
const MAX_SCRIPT_CHARS = 4096;

export function write(shell: Shell, word: Data, data: Data, how: Writing = "replace"): void {
  const { scripts, call } = shell;
  for (const files of filesIn(word, shell)) {
    act(shell, { verb: "write", files, from: data.sources, how });
    const text = ((how === "append" && scripts.get(files.path)?.text) || "") + data.text;
    scripts.delete(files.path);
    if (text && isSpelledOut(text)) scripts.set(files.path, { text: text.slice(0, MAX_SCRIPT_CHARS), callId: call.id });
    for (const oldest of [...scripts.keys()].slice(0, -MAX_SCRIPTS)) scripts.delete(oldest);
  }
}
