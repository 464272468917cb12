import { posix } from "node:path";
import { wordList } from "@/lib/common/lists";
import { isReadOnly } from "./command-rule";
import { type AnalysedCall, hostOf } from "./match";
import { pathWithin } from "./paths";
import { programOf, type SimpleCommand } from "./shell";
import { argvOf } from "./wrappers";

const WITH_SUBCOMMANDS = new Set(
  wordList(`
  git npm pnpm yarn bun npx cargo go docker kubectl helm terraform gh aws gcloud az pip uv poetry make just brew apt
  apt-get systemctl dotnet mvn gradle bundle composer deno`),
);
const WITH_TWO_LEVELS = /^((npm|pnpm|yarn|bun|uv|poetry) run|docker compose|(gh|aws|gcloud|az) .*)$/;
const MAX_SHAPE_LENGTH = 120;

const isInterpreter = (program: string): boolean => /^(sh|bash|zsh|node|python[\d.]*|ruby|perl|php|tsx)$/.test(program);

/** The words that say what a command does, without its arguments: `git push`, `npm run build`, `sh deploy.sh`. */
function commandHead([name = "", ...args]: string[]): string[] {
  const program = programOf(name);
  const [first = "", second = ""] = args;
  const isName = (word: string) => /^[a-z][\w:.-]*$/i.test(word);
  if (isInterpreter(program)) {
    if (first === "-m" && isName(second)) return [name, first, second];
    return first ? [name, first] : [name];
  }
  if (!WITH_SUBCOMMANDS.has(program) || !isName(first)) return [name];
  return WITH_TWO_LEVELS.test(`${program} ${first}`) && isName(second) ? [name, first, second] : [name, first];
}

const partShape = (part: SimpleCommand): string => commandHead(argvOf(part, "all")).join(" ");

/** The parts of a line that do its work: all but `cd`, `echo` and the like, unless there is nothing else. */
function mainParts(parts: SimpleCommand[]): SimpleCommand[] {
  const working = parts.filter((part) => !isReadOnly(part));
  const looking = parts.filter((part) => !/^(cd|echo|true)$/.test(partShape(part)));
  return [working, looking].find((list) => list.length > 0) ?? parts;
}

/** What calls of one kind have in common, after their tool's name: `Bash git push`, `Read config/*.env`. */
export function shapeOf(call: AnalysedCall): string {
  return `${call.tool} ${fullShape(call)?.slice(0, MAX_SHAPE_LENGTH).toWellFormed() ?? ""}`.trim();
}

function fullShape({ line, files, target, projectDir, homeDir }: AnalysedCall): string | null | undefined {
  if (line) return [...new Set(mainParts(line.commands).map(partShape))].slice(0, 3).join(" + ");
  const path = files[0]?.path;
  if (!path) return target.url ? hostOf(target.url) : (target.name ?? target.command?.trim().split(/\s/, 1)[0]);
  const atHome = pathWithin(homeDir, path);
  const { dir, base, ext } = posix.parse(pathWithin(projectDir, path) ?? (atHome === null ? path : `~/${atHome}`));
  return posix.join(dir, ext && !base.startsWith(".") ? `*${ext}` : base);
}
