import { posix } from "node:path";
import type { Behavior } from "@/lib/model/behavior";
import type { ToolCall } from "../scenario";
import { Choices } from "./choices";

export const LAYERS = ["user", "project", "local"] as const;
export type Permissions = Record<Behavior, string[]>;

/** Rules in three settings files, and calls to try on them from several folders. */
export interface RuleCases {
  permissions: Record<(typeof LAYERS)[number], Permissions>;
  /** `folder` is from the project's. */
  folders: { folder: string; calls: ToolCall[] }[];
}

const FOLDERS = [".", "src", "packages/web", "config", "secrets"];
const PROJECT_FILES = `.env .env.local app.cfg notes.md secrets/db.txt secrets/old/key.pem config/app.cfg config/.env src/main.js
  src/secrets/list.txt src/dist/out.js dist/app.js packages/web/.env packages/web/index.js packages/web/config/site.cfg`;
const HOME_FILES = ["../keys/id.txt", "../memo.md"];
/** From the project's folder. */
export const FILES = [...PROJECT_FILES.split(/\s+/), ...HOME_FILES];

const PATTERNS =
  `.env ./.env .env* **/.env /.env *.cfg **/*.cfg ./*.cfg /config/*.cfg config/** ./config/** secrets/** ./secrets/**
  /secrets/** secrets/ secrets secrets/* **/secrets/** dist/** ./dist/** /dist/** src/** /src/**/*.js src/*.js *.md *.{pem,txt}
  packages/*/.env packages/web/** ~/keys/** ~/*.md ~/shop/src/** /$CWD/notes.md /$HOME/keys/* //**/*.pem ../keys/** ./** index.js`.split(
    /\s+/,
  );
const EXCEPTIONS = ["!.env.local", "!app.cfg", "!secrets/db.txt", "!*.js", "!./.env", "!config/**"];

/** `zap` and `pub` do not exist, so a command that is allowed does nothing. */
const COMMAND_RULES =
  `zap *|zap:*|zap now|zap now *|zap * --force|pub *|pub list|pub * list|zap*|* --force|cat *|cat:*|grep *|ls *|rm *
  |touch *|cp *|mv *|sed *|find *|git diff *|git log:*|echo *|tee *|sort *|mkdir *|head *|awk *`.split(/\s*\|/);
const COMMANDS = [
  "zap",
  "zap now",
  "zap now --force",
  "zap 'now'",
  "zapper x",
  "pub list",
  "pub a list",
  "./zap now",
  "git log",
];

/** `F` and `G` stand for files, and `D` for a folder. */
const FILE_COMMANDS =
  `cat F|cat F G|cat -n F|head -n 2 F|head -c 9 F|tail -n +2 F|wc -l F|ls D|ls -la F|ls|stat F|file F|diff F G|sort F
  |sort -k 2 F|sort -o G F|uniq F|cut -d = -f 2 F|nl F|base64 F|od -c F|strings F|md5sum F|tac F|du D|cmp F G|rev F|realpath F|basename F
  |test -f F|grep x F|grep F G|grep -A 2 F G|grep -e x F|grep -e F G|grep -f F G|grep -m 1 x F|grep -r x D|grep -r x|grep -rl F D
  |grep -r --include=F x D|grep -r --exclude F x .|rg x F|rg -g F x|rg F|rg x D|sed -n 1p F|sed -e s/a/b/ F|sed -i s/a/b/ F|awk 1 F
  |awk -F = 1 F|jq . F|find D|find . -name F|find D -type f|find . -newer F|find . -path F|git diff F|git diff -- F|git log -- F
  |git ls-files F|git show HEAD:F|git grep x F|git blame F|echo F|echo x > F|echo x >> F|cat < F|cat F > G|tee F < G|touch F|mkdir -p D/new
  |cp F G|cp F D|cp -t D F|mv F G|rm -f F|rm -r D/old|chmod 644 F|ln -s F link|zap F|zap --file=F|zap < F|zap > F|cat D/*|cat D/*.cfg
  |cd D && cat notes.md|cd D && ls|cd D; touch new.js|for f in F G; do cat $f; done|tr a b < F|xargs cat < F`.split(
    /\s*\|/,
  );
const SETTINGS =
  `C|C|C|C|C|C|C|C && C|C; C|C \\| head -3|C \\|\\| true|C 2>&1|C 2>/dev/null|timeout 5 C|CI=1 C|FOO=1 C|env C|(C)|echo $(C)|nice C`
    .split(/(?<!\\)\|/)
    .map((text) => text.replaceAll("\\", ""));

function rulesOf(choose: Choices): Permissions {
  const pathRule = (tool: string) => () => `${tool}(${choose.pick(PATTERNS)})`;
  const commandRule = () => `Bash(${choose.pick(COMMAND_RULES)})`;
  const rule = (behavior: Behavior) => () =>
    choose.oneOf([
      [behavior === "allow" ? 1 : 4, pathRule("Read")],
      [3, pathRule("Edit")],
      [behavior === "allow" ? 5 : 1, commandRule],
      [behavior !== "allow" && 1, () => `Read(${choose.pick(EXCEPTIONS)})`],
    ]);
  return {
    deny: choose.some(1, 3, rule("deny")),
    ask: choose.some(0, 1, rule("ask")),
    allow: choose.some(1, 4, rule("allow")),
  };
}

/** One of the ways to write a path of the project from a folder in it. */
function spelled(choose: Choices, path: string, folder: string): string {
  const absolute = posix.resolve("/shop", path);
  const relative = posix.relative(posix.resolve("/shop", folder), absolute) || ".";
  return choose.pick([relative, relative, relative, `./${relative}`, `$HOME${absolute}`, `~${absolute}`]);
}

function commandOf(choose: Choices, folder: string): string {
  const file = () => spelled(choose, choose.pick(FILES), folder);
  const dir = () => spelled(choose, choose.pick(FOLDERS), folder);
  const simple = () =>
    choose.oneOf([
      [1, () => choose.pick(COMMANDS)],
      [5, () => choose.pick(FILE_COMMANDS).replace(/(?<!-)\b[FGD]\b/g, (letter) => (letter === "D" ? dir() : file()))],
    ]);
  return choose.pick(SETTINGS).replace(/\bC\b/g, simple);
}

function callOf(choose: Choices, folder: string): ToolCall {
  const path = (file: string) => `$HOME${posix.resolve("/shop", file)}`;
  const newFile = () =>
    posix.join(posix.dirname(choose.pick(FILES)), choose.name("new") + choose.pick([".js", ".cfg", ".md"]));
  return choose.oneOf<ToolCall>([
    [6, () => ({ name: "Bash", input: { command: commandOf(choose, folder) } })],
    [2, () => ({ name: "Read", input: { file_path: path(choose.pick(FILES)) } })],
    [1, () => ({ name: "Read", input: { file_path: spelled(choose, choose.pick(FILES), folder) } })],
    [2, () => ({ name: "Write", input: { file_path: path(newFile()), content: "x\n" } })],
  ]);
}

/** 100 calls. The same seed gives the same cases. */
export function generateRuleCases(seed: number): RuleCases {
  const choose = new Choices(seed);
  return {
    permissions: { user: rulesOf(choose), project: rulesOf(choose), local: rulesOf(choose) },
    folders: FOLDERS.map((folder) => ({ folder, calls: Array.from({ length: 20 }, () => callOf(choose, folder)) })),
  };
}
