import { execFileSync } from "node:child_process";
import { dirname, join } from "node:path";
import { expect, expectAccessible, test } from "../support";
import { runScenario } from ".";
import { changes, PULL_REQUEST } from "./scenarios/changes";

const countsOf = (files) => Object.fromEntries(files.map(({ path, added, removed }) => [path, [added, removed]]));

test("Changes agrees with git, live and imported", async ({ page, product, newProduct }) => {
  await product.must("install");
  const PATH = [join(product.home, "bin"), dirname(process.execPath), "/usr/bin", "/bin"].join(":");
  const env = { PATH, HOOKSCOPE_MANAGED_DIR: product.env.HOOKSCOPE_MANAGED_DIR };
  const { sessions, projectDir } = await runScenario(changes, { home: product.home, env });
  const [{ id }, fork] = sessions;
  await product.must("flush");
  await product.settled();

  const git = (...args: string[]) =>
    execFileSync("git", args, { cwd: projectDir, env: { PATH }, encoding: "utf8" }).trim().split("\n");
  const { "src/cart.js": bySed, ...byTools } = countsOf(
    git("diff", "--numstat", "main", "vat")
      .map((line) => line.split("\t"))
      .map(([added, removed, path]) => ({ path, added: Number(added), removed: Number(removed) })),
  );
  expect([bySed, Object.keys(byTools).length]).toEqual([[1, 1], 6]);
  const rest = {
    commits: git("log", "--reverse", "--format=%h").map((sha) => ({ sha })),
    otherCommits: [{ sha: git("rev-parse", "--short", "HEAD@{1}")[0], replaced: true }],
    pullRequests: [{ number: 482, url: PULL_REQUEST, actions: ["created"] }],
    possibleChanges: [{ paths: ["src/cart.js"] }],
    unappliedEdits: 2,
  };

  const imported = await newProduct().start();
  await imported.must("import", join(product.home, ".claude", "projects"));
  await imported.settled();
  // A subagent's transcript has no patches.
  const wanted = new Map([
    [product, byTools],
    [imported, { ...byTools, "README.md": [null, null] }],
  ]);
  for (const [server, files] of wanted) {
    const answer = await server.json(`/api/v1/sessions/${id}/changes`);
    expect(countsOf(answer.files)).toEqual(files);
    expect(answer).toMatchObject(rest);
    const copied = await server.json(`/api/v1/sessions/${fork.id}/changes`);
    expect(copied).toMatchObject({ files: [], commits: [], pullRequests: [], possibleChanges: [] });
    const total = (await server.list("/api/v1/sessions?sort=recent")).reduce((sum, { costUsd }) => sum + costUsd, 0);
    const costs = await server.list("/api/v1/cost?groupBy=pullRequest");
    expect(costs).toMatchObject([{ key: PULL_REQUEST, costUsd: expect.closeTo(total, 9) }]);
  }
  expect(await product.must("show", id)).toContain("Files changed\n  src/tax.js · +2 −1 · ");
  const touching = async (file) => JSON.parse(await product.must("sessions", "--file", file, "--json")).items;
  expect([await touching("cart.js"), await touching("untouched.js")]).toMatchObject([[{ id }], []]);

  await page.goto(`/sessions/${id}?view=changes`);
  await expect(page.getByRole("link", { name: "example/shop#482" })).toHaveAttribute("href", PULL_REQUEST);
  const readme = page
    .getByRole("list", { name: "Files changed" })
    .getByRole("listitem")
    .filter({ hasText: "README.md" });
  await readme.getByRole("button", { name: "README.md" }).click();
  await expect(readme).toContainText(/in the subagent general-purpose.*VAT is rounded once/);
  await expectAccessible(page);
  await readme.getByRole("button", { name: /Open the call/ }).click();
  await expect(page.getByRole("complementary", { name: /Edit/ })).toContainText("VAT is rounded once");
  await page.keyboard.press("Escape");
  await readme.getByRole("link", { name: "Sessions that changed README.md" }).click();
  await expect(page.getByRole("searchbox", { name: "Changed file" })).toHaveValue("README.md");
  await expect(page.getByRole("table", { name: "Sessions" }).locator("tbody tr")).toHaveCount(1);
});
