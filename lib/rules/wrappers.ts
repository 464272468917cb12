import { isFlag, programOf, type ShellWord, type SimpleCommand, valuesOf } from "./shell";

interface Wrapper {
  /** Flags whose value is the next word. */
  valued?: string;
  /** Plain arguments before the wrapped command, such as a duration. */
  operands?: number;
}

const table = (wrappers: Record<string, Wrapper>) => new Map(Object.entries(wrappers));

/** Allow rules see through these. */
const HARMLESS = table({
  timeout: { valued: "-k -s --kill-after --signal", operands: 1 },
  time: {},
  nice: { valued: "-n --adjustment" },
  nohup: {},
  stdbuf: { valued: "-i -o -e" },
  command: {},
  builtin: {},
  noglob: {},
});

/** Only deny and ask rules see through these. */
const LAUNCHERS = table({
  xargs: { valued: "-n -I -P -L -d -E -s -a" },
  env: { valued: "-u -C --unset --chdir" },
  sudo: { valued: "-u -g -h -p -C -D -U --user --group" },
  doas: { valued: "-u -C" },
  exec: { valued: "-a" },
  watch: { valued: "-n --interval" },
  setsid: {},
  ionice: { valued: "-c -n" },
  flock: { valued: "-w -E", operands: 1 },
  strace: { valued: "-e -o -p -s" },
});

/** Claude Code's own list is not published; these change how a program reports, not what it runs. */
const HARMLESS_VARIABLE =
  /^(NODE_ENV|CI|LANG|LANGUAGE|LC_\w+|TZ|TERM|NO_COLOR|FORCE_COLOR|RUST_LOG|RUST_BACKTRACE|GOOS|GOARCH|CGO_ENABLED|PYTHONUNBUFFERED|PYTHONDONTWRITEBYTECODE)=/;
const ASSIGNMENT = /^[A-Za-z_]\w*\+?=/;
const MAX_LAYERS = 32;

export const isLauncher = (program: string): boolean => LAUNCHERS.has(program);

/** The command as typed, then what is left as each leading assignment or wrapper is peeled off. */
export function layersOf(words: readonly ShellWord[], reach: "harmless" | "all"): (readonly ShellWord[])[] {
  const layers = [words];
  for (let inner = peel(words, reach); inner?.length && layers.length < MAX_LAYERS; inner = peel(inner, reach)) {
    layers.push(inner);
  }
  return layers;
}

/** The words of the program that a command finally runs. */
export const innermost = (words: readonly ShellWord[], reach: "harmless" | "all"): readonly ShellWord[] =>
  layersOf(words, reach).at(-1) ?? words;

/** Those words without their quoting: the program and its arguments. */
export const argvOf = ({ words }: SimpleCommand, reach: "harmless" | "all"): string[] =>
  valuesOf(innermost(words, reach));

function peel([head, ...rest]: readonly ShellWord[], reach: "harmless" | "all"): ShellWord[] | null {
  const name = head?.value ?? "";
  const next = rest[0]?.value ?? "";
  if (ASSIGNMENT.test(name)) return reach === "all" || HARMLESS_VARIABLE.test(name) ? rest : null;
  if (name === "command" && /^-[vV]/.test(next)) return null;
  if (name === "xargs" && !isFlag(next)) return rest;
  const program = programOf(name);
  const wrapper = reach === "all" ? (HARMLESS.get(program) ?? LAUNCHERS.get(program)) : HARMLESS.get(name);
  if (!wrapper) return null;
  const valued = wrapper.valued?.split(" ") ?? [];
  let at = 0;
  for (let flag = rest[at]?.value; flag?.startsWith("-"); flag = rest[at]?.value) at += valued.includes(flag) ? 2 : 1;
  return rest.slice(at + (wrapper.operands ?? 0));
}
