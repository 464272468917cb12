import { existsSync } from "node:fs";
import { join } from "node:path";
import { SETTINGS_CASES } from "@/collector/snapshot/testing/settings-cases";
import { inPiecesOf } from "@/lib/common/lists";
import { expect, test } from "../support";
import { runScenario, turn } from ".";

const FILES = ["../.claude/settings.json", ".claude/settings.json", ".claude/settings.local.json"];

test("Claude Code drops the settings files that the collector says it drops", async ({ product }) => {
  const dropped = [];
  for (const [round, cases] of inPiecesOf(FILES.length, SETTINGS_CASES).entries()) {
    // Each file's hook leaves a mark if the file is in force.
    const [user, project, local] = cases.map(([json], index) => {
      const SessionStart = [{ hooks: [{ type: "command", command: `touch "$CLAUDE_PROJECT_DIR"/ran-${index}` }] }];
      return { ...json, hooks: { ...(json.hooks as object), SessionStart } };
    });
    const files = { [FILES[0]]: JSON.stringify(user), [FILES[2]]: JSON.stringify(local) };
    const runs = [{ mode: "print" as const, model: "claude-sonnet-4-6", steps: [turn("Hello", [], "Hello.")] }];
    const options = { home: product.home, project: `shop-${round}` };
    const { projectDir } = await runScenario({ about: "", settings: project, files, runs }, options);
    dropped.push(...cases.map(([json], index) => [json, !existsSync(join(projectDir, `ran-${index}`))]));
  }
  expect(dropped).toEqual(SETTINGS_CASES.map(([json, why]) => [json, why !== null]));
});
