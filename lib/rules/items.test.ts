import { expect, test } from "vitest";
import { covers, keyOf } from "./item-id";
import { hookItem, ruleItem } from "./items";

const ADA = { homeDir: "/home/ada", projectDir: "/home/ada/shop" };
const BOB = { homeDir: "/Users/bob", projectDir: "/Users/bob/src/shop" };
const hookId = (command, folders = {}, rest = {}, plugin = null) =>
  hookItem({ event: "PreToolUse", type: "command", command, ...rest }, folders, plugin).id;

test.each([
  ["/home/ada/.claude/g.sh", "/Users/bob/.claude/g.sh", true],
  ["~/.claude/g.sh", '"$HOME"/.claude/g.sh', true],
  ["sh /home/ada/g.sh", "sh  '/Users/bob/g.sh'", true],
  ["sh ~/g.sh", "/Users/bob/.hookscope/bin/hookscope wrap -- sh /Users/bob/g.sh", true],
  ["sh ~/g.sh", '"$HOME/my tools/hookscope" wrap sh ~/g.sh', true],
  ["hookscope wrap -- ./g.sh", '"$CLAUDE_PROJECT_DIR"/g.sh', true],
  ["/home/ada/shop/.claude/g.sh", ".claude/g.sh", true],
  ["/home/adam/g.sh", "~/g.sh", false],
  ["/mnt/home/ada/g.sh", "/mnt~/g.sh", false],
  ["~/g.sh", "./g.sh", false],
  ["~/g.sh --strict", "~/g.sh", false],
  ["echo hookscope wrap -- g.sh", "g.sh", false],
])("the hooks %s and %s are the same: %s", (ada, bob, isSame) => {
  expect(hookId(ada, ADA) === hookId(bob, BOB)).toBe(isSame);
});

test("a Windows home, a session started at home and a plugin's own folder", () => {
  expect(hookId("C:\\Users\\eve\\g.cmd", { homeDir: "C:\\Users\\eve" })).toBe(hookId("~/g.cmd"));
  expect(hookId("/home/ada/g.sh", { ...ADA, projectDir: ADA.homeDir })).toBe(hookId("~/g.sh"));
  expect(hookId("$CLAUDE_PLUGIN_ROOT/g.sh", {}, {}, "a")).not.toBe(hookId("$CLAUDE_PLUGIN_ROOT/g.sh", {}, {}, "b"));
});

test.each([
  [[{ matcher: "Edit|Bash" }], { matcher: "Bash|Edit" }, true],
  [[{ matcher: "Bash|Edit" }], { matcher: "Bash" }, true],
  [[{ matcher: "Bash" }, { matcher: "Edit" }], { matcher: "Bash|Edit" }, true],
  [[{ matcher: "*" }], { matcher: "mcp__.*" }, true],
  [[{ matcher: "Bash" }], { matcher: "Bash|Edit" }, false],
  [[{ matcher: "bash" }], { matcher: "Bash" }, false],
  [[{ matcher: "Bash" }], {}, false],
])("hooks with %j cover %j: %s", (held, wanted, isCovered) => {
  const key = (rest) => keyOf(hookId("g.sh", {}, rest));
  expect(covers(held.map(key), key(wanted))).toBe(isCovered);
});

test.each([{ async: true }, { if: "Bash(git *)" }, { event: "PostToolUse" }])("%j makes another hook", (rest) => {
  expect(keyOf(hookId("g.sh", {}, rest)).family).not.toBe(keyOf(hookId("g.sh")).family);
});

test.each([
  ["Bash(rm:*)", "Bash(rm *)", true],
  ["Bash", "Bash(*)", true],
  ["Task(Explore)", "Agent(Explore)", true],
  ["Read(//home/ada/.ssh/**)", "Read(~/.ssh/**)", true],
  ["Read(/secrets)", "Read(/secrets)", false],
  ["Read(/secrets)", "Read(~/.claude/secrets)", true],
  ["Bash(rm *)", "Bash(rm*)", false],
])("the user's rule %s is a project's %s: %s", (ada, bob, isSame) => {
  const own = ruleItem(ada, "deny", { homeDir: "/home/ada", configDir: "/home/ada/.claude" });
  expect(own.id === ruleItem(bob, "deny", BOB).id).toBe(isSame);
});
