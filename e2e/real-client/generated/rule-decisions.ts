import { mkdtempSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Behavior } from "@/lib/model/behavior";
import type { SettingsSnapshot } from "@/lib/model/collector-event";
import { runScenario } from "../run-scenario";
import { bash, type ToolCall } from "../scenario";
import { FILES, generateRuleCases, LAYERS } from "./rule-cases";

export interface Decision {
  tool: string;
  input: Record<string, unknown>;
  cwd: string;
  decided: Behavior;
}

const SETTINGS_FILES = {
  user: "../.claude/settings.json",
  project: ".claude/settings.json",
  local: ".claude/settings.local.json",
};

function decidedIn(row, result): Behavior {
  const reason = row.permissionDecision?.decision === "reject" ? row.permissionDecision.reasonCode : "";
  if (reason === "mode:dontAsk") return "ask";
  return reason || /denied by your permission settings/.test(JSON.stringify(result.content)) ? "deny" : "allow";
}

/** What the client's own transcript says of each call, and in which folder it was made. */
function readDecisions(home: string): Decision[] {
  const projects = join(home, ".claude", "projects");
  const rows = readdirSync(projects, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".jsonl"))
    .flatMap((name) => readFileSync(join(projects, name), "utf8").trim().split("\n"))
    .map((line) => JSON.parse(line))
    .filter(({ type }) => type === "user" || type === "assistant");
  const calls = new Map();
  return rows.flatMap((row) =>
    (Array.isArray(row.message?.content) ? row.message.content : []).flatMap((block) => {
      if (block.type === "tool_use") calls.set(block.id, { tool: block.name, input: block.input, cwd: row.cwd });
      return block.type === "tool_result" ? { ...calls.get(block.tool_use_id), decided: decidedIn(row, block) } : [];
    }),
  );
}

/** Plays a seed's calls in the real client, which in this mode refuses whatever it would have asked about. */
export async function playRuleCases(seed: number): Promise<{ snapshot: SettingsSnapshot; decisions: Decision[] }> {
  const homeDir = realpathSync(mkdtempSync(join(tmpdir(), "rules-")));
  const projectDir = join(homeDir, "shop");
  const { permissions, folders } = JSON.parse(
    JSON.stringify(generateRuleCases(seed)).replaceAll("$CWD", projectDir).replaceAll("$HOME", homeDir),
  );
  const files = Object.fromEntries([
    ...FILES.map((path) => [path, "a=x\n"]),
    ...LAYERS.map((layer) => [SETTINGS_FILES[layer], JSON.stringify({ permissions: permissions[layer] })]),
  ]);
  // A transcript row has the folder of its response, so a response ends with the call that may change it.
  const replies = folders.flatMap(({ folder, calls }) => {
    const enter = [bash(`cd ${join(projectDir, folder)}`)];
    const moves = ({ input }: ToolCall) => /\bcd /.test(String(input.command));
    return [enter, calls.filter((call) => !moves(call)), ...calls.filter(moves).flatMap((call) => [enter, [call]])];
  });
  const tried = replies.map((calls) => ({ tools: calls.map((call) => ({ ...call, anyOutcome: true })) }));
  const steps = [{ prompt: "Go.", replies: [...tried, { text: "Done." }] }];
  try {
    const run = { mode: "print", model: "claude-sonnet-4-6", permissionMode: "dontAsk", steps } as const;
    await runScenario({ about: `rules of seed ${seed}`, files, runs: [run] }, { home: homeDir });
    const layers = LAYERS.map((layer) => ({
      layer,
      path: join(projectDir, SETTINGS_FILES[layer]),
      hooks: [],
      ...permissions[layer],
    }));
    const decisions = readDecisions(homeDir).filter(({ input }) => !/^cd \S+$/.test(String(input.command)));
    return { snapshot: { homeDir, projectDir, files: layers }, decisions };
  } finally {
    await rm(homeDir, { recursive: true, force: true });
  }
}
