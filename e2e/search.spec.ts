import { hookSession } from "@/lib/server/reads/testing/hook-session";
import { expect, expectAccessible, test } from "./support";

const lines = (count: number, line: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => line(n)).join("\n");

function workday() {
  const stdout = `${lines(20_000, (n) => `ok  pkg/n${n}`)}\n--- FAIL: TestResume (0.02s)\n${lines(50, () => "more")}`;
  const content = `${lines(900, (n) => `// ${n}`)}\nconst last =\n  42;\n`;
  const session = hookSession("workday")
    .prompt("Ship it")
    .call("Bash", { command: "go test ./..." }, { id: "go", response: { stdout } })
    .call("Write", { file_path: "/work/shop/a.ts", content }, { id: "write" });
  for (let n = 0; n < 30; n++) session.call("Bash", { command: "make" }, { response: { stdout: `walrus ${n}.` } });
  const reply = `${lines(60, () => "Well.\n")}\nIt is **idempotent** now. See [the change](https://example.com/pull/4812).`;
  return session.event("Stop", { last_assistant_message: reply }).take();
}

test("a match opens highlighted and in view, from the palette, Find and the session list", async ({
  page,
  product,
}) => {
  await product.send(workday());
  await product.settled();
  await page.goto("/sessions");
  const dialog = page.getByRole("dialog", { name: "Search" });
  const input = dialog.getByRole("combobox");
  const marks = page.getByRole("complementary").locator("mark");

  await page.keyboard.press("ControlOrMeta+k");
  await page.keyboard.insertText("fail: testresume");
  await page.keyboard.press("Enter");
  await expect(marks).toHaveText("FAIL: TestResume");
  await expect(marks).toBeInViewport();
  await expect(page.getByText("1 of 1")).toBeVisible();
  await expectAccessible(page);

  await page.keyboard.press("ControlOrMeta+k");
  await expect(input).toHaveValue("fail: testresume");
  await expect(dialog.getByRole("option")).toContainText("Bash · Output, line 20001");
  await page.keyboard.type("walrus");
  await expect(input).toHaveValue("walrus");
  await expect(dialog.getByRole("option")).toHaveCount(21);
  await page.keyboard.press("End");
  await page.keyboard.press("Enter");
  await expect(dialog.getByRole("option")).toHaveCount(30);
  await expect(dialog.getByRole("option", { selected: true })).toContainText("walrus 9.");
  await expect(dialog.getByRole("option", { selected: true })).toBeInViewport();
  await page.keyboard.press("Escape");

  for (const [text, pieces] of [
    ["last = 42", ["last =", "42"]],
    ["is idempotent now", ["is", "idempotent", "now"]],
    ["example.com/pull/4812", ["example.com/pull/4812"]],
  ] as const) {
    await page.getByRole("searchbox").fill(text);
    await page.keyboard.press("Enter");
    await expect(marks).toHaveText(pieces);
    await expect(marks.first()).toBeInViewport();
  }

  await page.goto("/sessions");
  await page.getByRole("searchbox", { name: "Search sessions" }).fill("walrus 7.");
  const match = page.getByRole("list", { name: "Matches" }).getByRole("link");
  await expect(match).toContainText("Ship it");
  await expectAccessible(page);
  await match.click();
  await expect(marks).toHaveText("walrus 7.");
  await page.goBack();
  await expect(match).toHaveCount(1);
});
