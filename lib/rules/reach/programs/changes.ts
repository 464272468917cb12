import { posix } from "node:path";
import { originOf } from "@/lib/common/output-lines";
import { isFlag } from "../../shell";
import { type Data, joined, listing, literal, NOISE, NOTHING } from "../shell/data";
import type { FileSet } from "../shell/file-set";
import { act, filesIn, read, type Shell, touch, write } from "../shell/state";
import { type Invocation, optionsIn, type Program, type Programs, textsOf } from "./program";

const isRemote = ({ text }: Data) => /^[\w@.-]{2,}:/.test(text);

/** Whether the target is a file or a folder is not known, so it is taken for both. */
export function copy(shell: Shell, from: Data[], target: Data, filters: Partial<FileSet>): Data {
  const content = read(
    shell,
    from.filter((word) => !isRemote(word)),
    "whole",
    filters,
  );
  if (/^\/dev\/(std(out|err)|tty|fd\/[12])$/.test(target.text)) return content;
  if (isRemote(target)) {
    act(shell, { verb: "send", from: content.sources });
    return NOTHING;
  }
  write(shell, target, content, "copy");
  const inside = from.map((word) => ({ ...target, text: `${target.text}/${posix.basename(word.text)}` }));
  touch(shell, "write", inside);
  return NOTHING;
}

function copier({ program, args, shell }: Invocation): Data {
  const { operands, has, texts, values } = optionsIn(args, "t target-directory exclude include e m mode P");
  const target = values("t target-directory")[0] ?? operands.pop();
  if (!target) return NOTHING;
  if (program === "rsync" && has("n dry-run")) return NOISE;
  const deep = has("r R a recursive archive") || program === "mv" || program === "ln" || undefined;
  if (program === "mv") touch(shell, "delete", operands, { deep });
  if (has("delete")) touch(shell, "delete", [target]);
  return copy(shell, operands, target, { deep, except: texts("exclude") });
}

/** Taking one member out of an archive may or may not give the file that went in. */
function unpack(shell: Shell, archive: Data, members: Data[], into: Data | undefined): Data {
  const only = members.length > 0 ? textsOf(members) : undefined;
  const sources = archive.sources.map((source) => (only ? { ...source, view: "part" as const } : source));
  if (!into) return { ...archive, sources };
  write(shell, into, { ...NOISE, sources: archive.sources }, "copy");
  return NOTHING;
}

function pack(shell: Shell, content: Data, archive: Data | undefined): Data {
  if (!archive || archive.text === "-") return content;
  write(shell, archive, { ...NOISE, sources: content.sources });
  return NOTHING;
}

const tar: Program = ({ args: [first = NOTHING, ...rest], shell, stdin }) => {
  const args = [isFlag(first.text) ? first : literal(`-${first.text.replace(/f(.+)/, "$1f")}`), ...rest];
  const { operands, has, texts, values } = optionsIn(args, "f C file directory exclude");
  const [[archive], [dir = literal(".")]] = [values("f file"), values("C directory")];
  if (has("t list")) return NOISE;
  if (has("x extract")) {
    const content = joined([stdin, read(shell, archive ? [archive] : [])]);
    return unpack(shell, content, operands, has("O to-stdout") ? undefined : dir);
  }
  const inDir = { ...shell, cwd: filesIn(dir, shell)[0]?.path ?? shell.cwd };
  if (has("remove-files")) touch(inDir, "delete", operands, { deep: true });
  return pack(shell, read(inDir, operands, "whole", { deep: true, except: texts("exclude") }), archive);
};

const zipFile = (word: Data): Data =>
  /^\w[\w-]*$/.test(posix.basename(word.text)) ? { ...word, text: `${word.text}.zip` } : word;

const zip: Program = ({ args, shell }) => {
  const end = textsOf(args).indexOf("-x");
  const { operands, has } = optionsIn(end < 0 ? args : args.slice(0, end));
  const filters = { deep: has("r recurse-paths") || undefined, except: end < 0 ? [] : textsOf(args.slice(end + 1)) };
  return pack(shell, read(shell, operands.slice(1), "whole", filters), operands.slice(0, 1).map(zipFile)[0]);
};

const unzip: Program = ({ args, shell }) => {
  const { operands, has, values } = optionsIn(args, "d");
  if (has("l t v Z")) return NOISE;
  const into = has("p c") ? undefined : (values("d")[0] ?? literal("."));
  return unpack(shell, read(shell, operands.slice(0, 1).map(zipFile)), operands.slice(1), into);
};

const compress: Program = ({ args, shell, stdin }) => {
  const { operands, has } = optionsIn(args);
  if (operands.length === 0 || has("c stdout")) return joined([stdin, read(shell, operands)]);
  for (const file of operands) pack(shell, read(shell, [file]), { ...file, text: `${file.text}.*`, glob: true });
  return NOTHING;
};

export function patch({ shell, stdin }: Invocation, files: Data[]): Data {
  const lines = joined([stdin, read(shell, files)]).text.split("\n");
  const changed = lines.flatMap((line) => (line.startsWith("+++ ") && originOf(line)?.file) || []);
  for (const file of changed) write(shell, literal(file), NOISE);
  shell.trace.unseen ||= changed.length === 0;
  return NOISE;
}

const each =
  (verb: "delete" | "create" | "write", valued = ""): Program =>
  ({ args, shell }) => {
    const { operands, has } = optionsIn(args, valued);
    touch(shell, verb, operands, verb === "delete" && !has("help") ? { deep: true } : {});
    return NOTHING;
  };

export const CHANGES: Programs = {
  "rm rmdir unlink shred trash trash-put rimraf del-cli remove-item": each("delete"),
  "touch mkdir": each("create", "m d t r"),
  "truncate dos2unix unix2dos": each("write", "s"),
  "cp mv ln install rsync scp ditto": copier,
  "gzip gunzip bzip2 bunzip2 xz unxz zstd": compress,
  sponge: ({ args: [file], shell, stdin }) => pack(shell, stdin, file),
  patch: (invocation) => patch(invocation, optionsIn(invocation.args, "i input p").values("i input")),
  "realpath readlink": ({ args, shell }) => listing(optionsIn(args).operands.flatMap((word) => filesIn(word, shell))),
  tar,
  zip,
  unzip,
};
