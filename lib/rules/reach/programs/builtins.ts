import { absolutePath } from "../../paths";
import { isFlag } from "../../shell";
import { type Data, isSpelledOut, joined, literal, NOISE, NOTHING, narrowed, wordsIn } from "../shell/data";
import { filesIn } from "../shell/state";
import { valuesOf } from "../shell/words";
import { load } from "./interpreters";
import { environment } from "./launchers";
import { optionsIn, type Program, type Programs, textsOf } from "./program";

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", 0: "\0" };

const unescaped = (text: string) =>
  text.replace(/\\(?:x([0-9a-f]{2})|0?([0-7]{3})|([nt0]))/gi, (all, hex?: string, octal?: string, letter?: string) =>
    letter ? (ESCAPES[letter] ?? all) : String.fromCharCode(Number.parseInt(hex ?? octal ?? "", hex ? 16 : 8)),
  );

const echo: Program = ({ args }) => {
  const hasOptions = /^-[neE]+$/.test(args[0]?.text ?? "");
  const line = joined(args.slice(hasOptions ? 1 : 0), " ");
  return { ...line, text: `${hasOptions ? unescaped(line.text) : line.text}\n` };
};

const printf: Program = ({ args: [format = NOTHING, ...values] }) => {
  const words = textsOf(values);
  const fill = () => unescaped(format.text).replace(/%[-\d.]{0,8}[a-z]/g, () => words.shift() ?? "");
  let text = fill();
  // The format is used again for as long as it takes words.
  for (let left = values.length; words.length > 0 && words.length < left; text += fill()) left = words.length;
  return joined([{ ...joined([format, ...values]), text }]);
};

const cd: Program = ({ args, shell }) => {
  const [dir = literal("~")] = optionsIn(args).operands;
  shell.cwd = isSpelledOut(dir.text) && dir.text !== "-" ? absolutePath(dir.text, shell) : shell.call.cwd;
  shell.trace.dirs.add(shell.cwd);
  return NOTHING;
};

const readLine: Program = ({ program, args, shell, stdin }) => {
  const { operands, texts } = optionsIn(args, program === "read" ? "a d n N p t u" : "d n u");
  const names = [...textsOf(operands), ...texts("a")];
  const input = shell.call.pipes.get(`/dev/fd/${texts("u")}`) ?? stdin;
  const values: Data[] = isSpelledOut(input.text)
    ? wordsIn(input)
    : [narrowed(input, input.names.length > 0 ? "whole" : "part")];
  const splitsKeys = names.length > 1 && /[=:]/.test(shell.variables.get("IFS")?.[0]?.text ?? "");
  for (const [index, name] of (names.length > 0 ? names : ["REPLY", "MAPFILE"]).entries()) {
    shell.variables.set(name, splitsKeys && index === 0 ? [narrowed(input, "keys")] : values);
  }
  return NOTHING;
};

/** Sets variables, or with none to set prints them. */
const declare: Program = (invocation) => {
  const { program, args, shell } = invocation;
  const words = args.filter(({ text }) => !isFlag(text));
  if (program === "set" && args[0]?.text === "--") {
    shell.variables.set("@", words);
    for (const [index, word] of words.slice(0, 9).entries()) shell.variables.set(`${index + 1}`, [word]);
  }
  load(shell, joined(words));
  return args.length === 0 || textsOf(args).includes("-p") ? environment(invocation) : NOTHING;
};

export const BUILTINS: Programs = {
  echo,
  printf,
  "cd pushd": cd,
  popd: (invocation) => cd({ ...invocation, args: [literal("-")] }),
  pwd: ({ shell }) => literal(shell.cwd),
  mktemp: ({ shell }) => literal(`/tmp/${shell.call.id}.${shell.call.steps}`),
  "read mapfile readarray": readLine,
  "export declare typeset local readonly set": declare,
  printenv: (invocation) => {
    const names = textsOf(optionsIn(invocation.args).operands);
    return names.length > 0
      ? joined(names.flatMap((name) => valuesOf(name, invocation.shell)))
      : environment(invocation);
  },
  shopt: ({ args, shell }) => {
    shell.dotglob ||= textsOf(args).includes("dotglob");
    return NOTHING;
  },
  "basename dirname": ({ program, args: [path = NOTHING], shell }) =>
    program === "basename" ? path : literal(filesIn(literal(`${path.text}/..`), shell)[0]?.path ?? ""),
  // These take a file's name and never its content.
  "test [ true false : exit return exec unset shift wait sleep trap umask break continue chmod chown chgrp chattr":
    () => NOTHING,
  [`stat du df which type whereis whatis man command lsattr getfacl xattr namei lsof fuser date whoami id uname hostname
    ps compgen fd locate seq`]: () => NOISE,
};
