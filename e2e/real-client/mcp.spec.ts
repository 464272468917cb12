import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { packagePath } from "@/lib/server/package-root";
import { expect, test } from "../support";
import { bash, installClient, runScenario, type Scenario, turn } from ".";
import { clientEnvironment } from "./workspace";

const ask = (tool: string, input: Record<string, unknown>) => ({ name: `mcp__hookscope__${tool}`, input });

const SHOW = "$HOME/.hookscope/bin/hookscope show current";

const whyDenied: Scenario = {
  about: "Claude asks Hookscope about the denial that it has just met.",
  settings: { permissions: { allow: ["mcp__hookscope", `Bash(${SHOW})`], deny: ["Bash(rm:*)"] } },
  runs: [
    {
      mode: "sdk",
      model: "claude-sonnet-4-6",
      steps: [
        turn(
          "Clean the build folder.",
          [
            bash("rm -r build", { blocked: { by: "rule" } }),
            ask("blocks", { session: "current" }),
            ask("show", { session: "current" }),
            ask("sessions", { range: "24h", project: "." }),
            bash(SHOW),
          ],
          "A rule denies that.",
        ),
      ],
    },
  ],
};

test("Claude Code lists the MCP tools, and a call returns the denial with its rule", async ({ product }) => {
  await product.must("install");
  const env = clientEnvironment(product.home, product.home, product.url);
  const [added] = /^claude mcp add .*/m.exec(readFileSync(packagePath("docs", "get-started.md"), "utf8"));
  const PATH = `${dirname(await installClient())}:${env.PATH}`;
  execFileSync("sh", ["-ec", added], { cwd: product.home, env: { ...env, PATH } });

  const { HOOKSCOPE_MANAGED_DIR } = product.env;
  const { output, sessions } = await runScenario(whyDenied, { home: product.home, env: { HOOKSCOPE_MANAGED_DIR } });
  const messages = output.split("\n").flatMap((line) => (line.startsWith("{") ? JSON.parse(line) : []));
  const { tools } = messages.find(({ subtype }) => subtype === "init");
  expect(tools.filter((name) => name.startsWith("mcp__")).sort()).toEqual(
    ["blocks", "search", "sessions", "show"].map((name) => `mcp__hookscope__${name}`),
  );
  const [, blocks, shown, listed, printed] = messages
    .filter(({ type }) => type === "user")
    .map(({ message }) => JSON.stringify(message.content));
  expect(blocks).toMatch(/rm -r build.*By: Rule.*Rule: Bash\(rm:\*\).*shop\/\.claude\/settings\.json/);
  expect(blocks).not.toContain("not on record yet");
  for (const text of [shown, printed]) expect(text).toContain("Prompt: Clean the build folder.");
  expect(listed).toContain(`${product.url}/sessions/${sessions[0].id}`);
});
