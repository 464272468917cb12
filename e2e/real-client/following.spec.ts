import { MINUTE_MS } from "@/lib/common/time";
import { expect, test } from "../support";
import { type Run, runScenario, turn } from ".";

const MODEL = "claude-sonnet-4-6";
const withinAMinute = { timeout: MINUTE_MS, intervals: [250] };

test("runs without hooks appear by themselves, with their titles and projects", async ({ page, product }) => {
  await product.must("install");
  const play = (project: string, mode: Run["mode"], args: string[], prompt: string) =>
    runScenario(
      { about: prompt, runs: [{ mode, model: MODEL, args, steps: [turn(prompt, [], "Done.")] }] },
      { home: product.home, project, env: { HOOKSCOPE_MANAGED_DIR: product.env.HOOKSCOPE_MANAGED_DIR } },
    );
  const bare = await play("shop", "print", ["--bare"], "Summarise the cart");
  const sdk = await play("billing", "sdk", ["--setting-sources", "project"], "Check the invoices");

  const listed = async () => (await product.json("/api/v1/sessions")).items;
  await expect.poll(listed, withinAMinute).toMatchObject([
    {
      id: sdk.sessions[0].id,
      title: "Check the invoices",
      project: "billing",
      prompts: 1,
      costUsd: expect.any(Number),
    },
    { id: bare.sessions[0].id, title: "Summarise the cart", project: "shop", prompts: 1, costUsd: expect.any(Number) },
  ]);
  expect((await product.json(`/api/v1/sessions/${bare.sessions[0].id}/events`)).items).toEqual([]);
  await page.goto("/sessions");
  await expect(page.getByRole("row", { name: /Summarise the cart/ })).toContainText("shop");
  expect(await product.must("doctor")).toMatch(/warn +Sessions .*It is followed from its transcript/);
});
