import { execFile, execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { OLDEST_CLIENT } from "@/collector/install/client-version";
import { packagePath } from "@/lib/server/package-root";
import { bash, installClient, runScenario, turn } from "./real-client";
import { CLIENT_VERSION } from "./real-client/install";
import { startMockApi } from "./real-client/mock-api";
import { Script } from "./real-client/script";
import { SessionTruth } from "./real-client/truth";
import { clientEnvironment } from "./real-client/workspace";
import { expect, newPage, test } from "./support";

const MODEL = "claude-sonnet-4-6";

/** Runs a shell script that calls `claude` once, as a CI job would. */
async function runJob(job: string, home: string, variables: Record<string, string>) {
  const session = new SessionTruth(randomUUID(), MODEL);
  const script = new Script();
  script.sessions.set(session.id, session);
  script.begin({ prompt: "Review", replies: [{ text: "Looks good." }] }, session);
  const bin = join(home, "bin");
  mkdirSync(bin);
  const claude = `#!/bin/sh\nexec '${await installClient()}' --session-id ${session.id} --model ${MODEL} "$@" </dev/null`;
  writeFileSync(join(bin, "claude"), claude, { mode: 0o755 });

  const api = await startMockApi(script);
  const env = { ...variables, ...clientEnvironment(home, home, api.url) };
  env.PATH = bin + delimiter + env.PATH;
  const exitCode = await new Promise((resolve) =>
    execFile("sh", ["-ec", job], { env, cwd: home }, (error) => resolve(error?.code ?? 0)),
  );
  api.close();
  return { exitCode, session };
}

test("the manual's CI job delivers its session even when it fails, and `report --url` shows the spend", async ({
  product,
  newProduct,
}) => {
  test.slow();
  const manual = readFileSync(packagePath("docs", "team.md"), "utf8");
  const [, job] = /## CI runners.*?```sh\n(.*?)```/s.exec(manual);
  const token = await product.must("token", "create", "--service", "--scope", "ingest");
  const runner = newProduct();
  const variables = { ...runner.env, HOOKSCOPE_URL: product.url, HOOKSCOPE_TOKEN: token };
  const { exitCode, session } = await runJob(`${job}exit 3`, runner.home, variables);
  expect(exitCode).toBe(3);
  await product.settled();
  const { prompts, costUsd } = await product.json(`/api/v1/sessions/${session.id}`);
  expect([prompts, costUsd > 0]).toEqual([1, true]);

  const readToken = await product.must("token", "create", "--user", "lead@example.com", "--scope", "read");
  const lead = newProduct({ env: { HOOKSCOPE_READ_TOKEN: readToken } });
  const report = ["report", "--url", product.url, "--group-by", "user", "--json"];
  expect(JSON.parse(await lead.must(...report)).items).toMatchObject([{ key: "dev (self-reported)", costUsd }]);
  await product.stop();
  expect(await lead.cli(...report)).toMatchObject({ code: 1, stderr: expect.stringContaining("cannot be reached") });
});

for (const clientVersion of [OLDEST_CLIENT, CLIENT_VERSION]) {
  test(`the plugin records Claude Code ${clientVersion}, and once only beside the settings hook`, async ({
    product,
  }) => {
    test.slow();
    const options = { cwd: product.home, env: clientEnvironment(product.home, product.home, product.url) };
    const client = await installClient(clientVersion);
    execFileSync(client, ["plugin", "marketplace", "add", packagePath("dist", "plugin")], options);
    execFileSync(client, ["plugin", "install", "hookscope@hookscope"], options);

    async function recordedHooks() {
      const steps = [turn("Look around.", [bash("ls")], "Done.")];
      const scenario = { about: "One call", runs: [{ mode: "sdk", model: MODEL, steps }] };
      const { sessions } = await runScenario(scenario, { home: product.home, clientVersion });
      await product.must("flush");
      await product.settled();
      const { items } = await product.json(`/api/v1/sessions/${sessions[0].id}/events`);
      return items
        .map(({ payload }) => payload.hook_event_name)
        .filter((name) => /^(UserPromptSubmit|P\w+ToolUse)$/.test(name));
    }

    const once = ["PostToolUse", "PreToolUse", "UserPromptSubmit"];
    expect((await recordedHooks()).sort()).toEqual(once);
    await product.must("install");
    expect((await recordedHooks()).sort()).toEqual(once);
  });
}

test("an invitation has the public address, wherever the owner browses from", async ({ browser, newProduct }) => {
  const product = await newProduct({ env: { HOOKSCOPE_PUBLIC_URL: "http://hookscope.example.com" } }).start();
  const page = await newPage(browser);
  await page.goto(await product.signInUrl());
  await page.goto(`${product.url}/settings/people`);
  await page.getByRole("button", { name: "Invite" }).click();
  await page.keyboard.type("ada@example.com\n");
  await expect(page.getByRole("dialog")).toContainText("http://hookscope.example.com/sign-in/invitation?code=");
  await page.context().close();
});
