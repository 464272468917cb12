import { type Operand, operandsOf, unsure } from "./file-operands";
import { absolutePath, isFromHome } from "./paths";
import { type CheckedCall, EDIT_TOOLS } from "./rule";
import type { ShellLine } from "./shell";
import { argvOf } from "./wrappers";

/** Where a command's relative paths start. */
type Folders = Pick<CheckedCall, "cwd" | "homeDir">;

const foldersAfter = ([program, dir]: string[], folders: Folders): Folders =>
  program === "cd" && dir ? { cwd: absolutePath(dir, folders), homeDir: folders.homeDir } : folders;

export interface FileAccess extends Operand {
  /** It was typed from `~`. */
  fromHome: boolean;
}

/** Of a wildcard, Claude Code checks the folder that it starts in. */
function withFolder(file: Operand): Operand[] {
  const wildcardAt = file.path.search(/[*?[]/);
  if (wildcardAt < 0) return [file];
  const folder = file.path.slice(0, file.path.lastIndexOf("/", wildcardAt) + 1) || ".";
  return [{ ...file, path: folder }, unsure(file)];
}

/** The files that Claude Code checks against `Read` and `Edit` rules for this call, as absolute paths. */
export function filesOf(call: CheckedCall, line: ShellLine | null): FileAccess[] {
  const placed = (file: Operand, cwd: string) => ({
    ...file,
    path: absolutePath(file.path, { ...call, cwd }),
    fromHome: isFromHome(file.path),
  });
  if (!line) {
    const { path } = call.target;
    const writes = EDIT_TOOLS.includes(call.tool);
    return path ? [placed({ path, reads: !writes, writes }, call.cwd)] : [];
  }
  const commands = line.commands.map((part) => argvOf(part, "all"));
  // After a `cd`, a relative path is checked against both folders.
  const moved = commands.reduce<Folders>((folders, words) => foldersAfter(words, folders), call);
  const dirs = [...new Set([call.cwd, moved.cwd])];
  const hasWrappedCd = line.commands.some(({ words }, at) => commands[at]?.[0] === "cd" && words[0]?.value !== "cd");
  // Of such a line, Claude Code checks the files only sometimes.
  const isInvolved = line.opaque || line.expands || hasWrappedCd;
  const redirects = line.redirects.map((file) => ({ ...file, reads: !file.writes }));
  return [...redirects, ...commands.flatMap(operandsOf)]
    .flatMap((file) => withFolder(isInvolved ? unsure(file) : file))
    .flatMap((file) => dirs.map((cwd) => placed(file, cwd)));
}
