import { expect, test } from "vitest";
import { projectOf } from "./origin";

test.each([
  ["/home/dev/Shop", undefined, "Shop"],
  ["/home/dev/shop/.claude/worktrees/brave-otter/src", undefined, "shop"],
  ["/home/dev/shop/.claude/worktrees/a/.claude/worktrees/b", undefined, "shop"],
  ["/home/dev/worktrees/shop", undefined, "shop"],
  ["C:\\Users\\dev\\Shop", undefined, "shop"],
  ["c:/users/dev/SHOP/", undefined, "shop"],
  ["C:\\dev\\Shop\\.claude\\worktrees\\brave-otter", undefined, "shop"],
  ["\\\\server\\share\\Shop", undefined, "shop"],
  ["C:\\DEV\\SHOP\\.CLAUDE\\WORKTREES\\brave-otter", undefined, "shop"],
  ["/mnt/c/dev/Shop", undefined, "shop"],
  ["\\\\wsl.localhost\\Ubuntu\\home\\Shop", undefined, "Shop"],
  ["C:\\dev\\Shop\\src", "Shop", "shop"],
  ["C:\\dev\\Shop", "git.example.com/Acme/Shop", "git.example.com/Acme/Shop"],
])("a session in %s with the repository %s is of the project %s", (cwd, repo, project) => {
  expect(projectOf({ cwd: { at: 0, value: cwd }, repo: repo && { at: 0, value: repo } })).toBe(project);
});
