import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { cmdPath, pastedPath, shellPath } from "./shell-path";

test.each([
  ["win32", "C:\\Users\\Ada's $PC\\new", "C:/Users/Ada's $PC/new"],
  ["linux", "/home/Ada's $PC/a\\b", "/home/Ada's $PC/a\\b"],
])("a path on %s reaches the shell as one word", (platform, path, word) => {
  const command = `printf '<%s>' ${shellPath(path, platform)}`;
  expect(execFileSync("sh", ["-c", command], { encoding: "utf8" })).toBe(`<${word}>`);
});

test.each([
  ["C:\\Users\\Ada O'Neil (R&D)\\x", `"C:\\Users\\Ada O'Neil (R&D)\\x"`],
  ["D:\\%PATH%\\x", '"D:\\"^%"PATH"^%"\\x"'],
])("%s is one word for cmd, with no variable in it", (path, word) => {
  expect(cmdPath(path)).toBe(word);
});

test("a path to paste has the quotes that each of the system's shells takes", () => {
  expect(pastedPath("C:\\Users\\Ada O'Neil", "win32")).toBe(`"C:\\Users\\Ada O'Neil"`);
  expect(pastedPath("/Users/Ada O'Neil", "darwin")).toBe(`'/Users/Ada O'\\''Neil'`);
});
