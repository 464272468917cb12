import fs from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { findFolders } from "./find-folders";

const COWORK = {
  darwin: ["Library/Application Support/Claude/local-agent-mode-sessions"],
  linux: [".config/Claude/local-agent-mode-sessions"],
  win32: [
    "AppData/Roaming/Claude/local-agent-mode-sessions",
    "AppData/Local/Packages/Claude_pzs8/LocalCache/Roaming/Claude/local-agent-mode-sessions",
  ],
};

function homeWith(folders: string[]) {
  const home = fs.mkdtempSync(join(tmpdir(), "profiles-"));
  onTestFinished(() => fs.rmSync(home, { recursive: true }));
  for (const folder of folders) fs.mkdirSync(join(home, folder), { recursive: true });
  const found = (platform, env = {}) => findFolders({ platform, home, env }).map((path) => relative(home, path));
  return { home, found };
}

test.each(Object.entries(COWORK))("finds Cowork's folder on %s", (platform, folders) => {
  expect(homeWith(Object.values(COWORK).flat()).found(platform)).toEqual(folders);
});

test("finds profiles by their names, in aliases and in the environment, each once", () => {
  const profiles = [".claude", ".claude-profiles/acme", ".claude-work", ".config/claude", "env", "fish", "my work"];
  const { home, found } = homeWith([...profiles.map((dir) => `${dir}/projects`), ".claude-empty", "code/projects"]);
  fs.symlinkSync(join(home, ".claude-work"), join(home, "link"));
  const aliases = `alias w='CLAUDE_CONFIG_DIR="$HOME/my work" claude'\r\nexport CLAUDE_CONFIG_DIR=~/link\r\n`;
  fs.writeFileSync(join(home, ".zshrc"), aliases);
  fs.mkdirSync(join(home, ".config/fish"));
  fs.writeFileSync(join(home, ".config/fish/config.fish"), "set -x CLAUDE_CONFIG_DIR ~/fish\n");
  const real = (dir) => relative(fs.realpathSync(home), fs.realpathSync(join(home, dir)));
  expect(
    found("linux", { CLAUDE_CONFIG_DIR: join(home, "env") })
      .map(real)
      .sort(),
  ).toEqual(profiles);
});
