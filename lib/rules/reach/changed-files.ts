import { posix } from "node:path";
import { commandAimOf } from "./commands";
import { commandsIn } from "./effects";
import type { FileSet } from "./shell/file-set";
import type { Trace } from "./shell/state";

/** Commands that rewrite files which they need not name. Each is tested as its program and operands, then its options. */
const REWRITERS = [
  /^git (merge|rebase|pull|cherry-pick|revert|am|clone|stash(?! (list|show|drop|clear))|submodule update)\b/,
  /^git (switch|checkout) (?!.*\s-[bBcC-]( |$))/,
  /^git reset\b.* --(hard|merge|keep)\b/,
  /^gh pr checkout\b/,
  /^(npm|pnpm|yarn|bun|cargo|uv|poetry|pipenv|bundle|composer) (i|install|add|remove|uninstall|update|upgrade|lock|init|version)\b/,
  /^go (get|generate|mod (tidy|init))\b/,
  /^(?!.* --(check|diff|dry-run)\b)(black|isort|rustfmt|(?!\w*grep |(rg|echo|cat|ls) )\S+ (run )?(fmt|format|\S+:fix))(?= |$)/,
  /^(?!\w*grep |(rg|echo) ).* --(write|fix|in-place|autocorrect|updateSnapshot|update-snapshots)(?= |=|$)/,
  /^(gofmt|goimports|prettier|shfmt|clang-format)\b.* -[wi]\b/,
];

function rewrites(argv: string[]): boolean {
  const { program, operands } = commandAimOf(argv);
  const named = /^(git|gh)$/.test(program) ? [program, ...operands] : argv.filter((word) => !word.startsWith("-"));
  const line = [...named, ...argv.filter((word) => word.startsWith("-"))].map((word) => word.replace(/\s/g, "_"));
  return REWRITERS.some((pattern) => pattern.test(line.join(" ")));
}

/** The trace takes a branch that is checked out for a file, and `mkdir` makes none. */
function isFile({ path }: FileSet, part: string): boolean {
  if (/^\/(dev|proc)\//.test(path) || /^mkdir\b/.test(part)) return false;
  return !/^git\b.* checkout (?!(.* )?-- )/.test(part) || /\.[a-z]\w*$/i.test(path);
}

export interface ChangedFiles {
  files: FileSet[];
  /** It can change others too. */
  unnamed: boolean;
}

/** What a call writes, creates or deletes, as far as its input tells. */
export function changedFilesOf(trace: Trace): ChangedFiles {
  const sets = trace.actions.flatMap((action) =>
    "files" in action && /^(write|create|delete)$/.test(action.verb) && isFile(action.files, action.part)
      ? { ...action.files, isCopy: action.how === "copy", part: action.part }
      : [],
  );
  // A copy's target is taken both for a file and for a folder. Its name is the best sign of which it is.
  const targets = new Set(sets.filter(({ isCopy }) => isCopy).map(({ path, part }) => `${part}\0${path}`));
  const isInFile = ({ path, part }: (typeof sets)[number]) =>
    targets.has(`${part}\0${posix.dirname(path)}`) && posix.extname(posix.dirname(path)) !== "";
  const named = sets.filter((set) => !set.unsure && !isInFile(set));
  const folders = new Set(named.map(({ path }) => posix.dirname(path)));
  const files = named.filter(({ path, isCopy }) => !(isCopy && folders.has(path)));
  return {
    files: [...new Map(files.map(({ isCopy: _copy, part: _part, ...set }) => [set.path, set])).values()],
    unnamed: trace.unseen || sets.some(({ unsure }) => unsure) || commandsIn(trace).some(rewrites),
  };
}
