import { expect, expectAccessible, forgetSignIn, holdBack, test, untilLoaded } from "./support";

const PASSWORD = "correct horse battery";

test("one person needs no password, and a visitor gets no page", async ({ product, context }) => {
  const page = await context.newPage();
  await page.goto("/settings/tokens");
  await expect(page).toHaveURL("/sign-in?next=%2Fsettings%2Ftokens");
  await expect(page.getByText("hookscope open")).toBeVisible();
  await expect(page.getByLabel("Password")).toHaveCount(0);
  await expectAccessible(page);

  const link = await product.must("open", "--print");
  await page.goto(link);
  await expect(page).toHaveURL("/");
  await forgetSignIn(page);
  await page.goto(link);
  await expect(page.getByText("That link was used or has expired.")).toBeVisible();
});

test("a form cannot be sent before its scripts run, and keeps what was typed", async ({ product, context }) => {
  const { path } = await product.post("/api/v1/invitations", { email: "max@example.com" });
  const page = await context.newPage();
  const releaseScripts = await holdBack(page, /\.js$/);
  await page.goto(path, { waitUntil: "commit" });
  await page.getByLabel("Name").fill("Max");
  await page.getByLabel("Password").fill(PASSWORD);
  await page.keyboard.press("Enter");
  releaseScripts();
  await page.getByRole("button", { name: "Set password and sign in" }).click();
  await expect(page.getByRole("banner")).toContainText("Max");
});

test("pages run only their own scripts", async ({ page }) => {
  const refused: string[] = [];
  page.on("console", (message) => message.text().includes("Content Security Policy") && refused.push(message.text()));
  const headers = (await page.goto("/settings/account"))?.headers();
  await expect(page.getByRole("button", { name: "Set password" })).toBeVisible();
  expect(headers).toMatchObject({
    "x-frame-options": "DENY",
    "content-security-policy": expect.stringContaining("nonce-"),
  });
  expect(refused).toEqual([]);

  await page.evaluate(() =>
    document.body.insertAdjacentHTML("beforeend", '<img src="data:," onerror="document.title=1">'),
  );
  await expect.poll(() => refused.length).toBe(1);
  await expect(page).toHaveTitle("Account · Hookscope");
});

test("the owner sets a password, and manages tokens and capture", async ({ page, product }) => {
  await page.goto("/settings/account");
  await page.getByRole("button", { name: "Edit" }).click();
  await page.getByLabel("Email").fill("olga@example.com");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("region", { name: "You" })).toContainText("olga@example.com");
  await page.getByLabel("New password").fill(PASSWORD);
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("Current password")).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("banner").getByRole("button", { name: "owner" }).click();
  await page.getByRole("button", { name: "Sign out" }).click();
  await expect(page).toHaveURL("/sign-in");
  await page.goto("/settings/tokens");
  await page.getByLabel("Email").fill("olga@example.com");
  await page.getByLabel("Password").fill("a wrong guess");
  await page.keyboard.press("Enter");
  await expect(page.getByText("The email or password is wrong.")).toBeVisible();
  await expectAccessible(page);
  await page.getByLabel("Password").fill(PASSWORD);
  await page.keyboard.press("Enter");

  await expect(page).toHaveURL("/settings/tokens");
  await untilLoaded(page);
  await page.getByRole("button", { name: "New token" }).click();
  await page.keyboard.type("Reports\n");
  const token = await page.getByRole("dialog").getByText(/^hsk_/).innerText();
  const tryToken = async () =>
    (await product.fetch("/api/v1/me", { headers: { authorization: `Bearer ${token}` } })).status;
  expect(await tryToken()).toBe(200);
  await page.keyboard.press("Escape");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Revoke Reports" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Revoke" }).click();
  await expect.poll(tryToken).toBe(401);

  await page.getByRole("link", { name: "Capture" }).click();
  await page.getByRole("radio", { name: "Metadata only" }).check();
  await page.getByLabel("More to mask").fill("(");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByText("Pattern 1 cannot be used")).toBeVisible();
  await page.getByLabel("More to mask").fill("CUST-\\d+\n");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByText("Saved.")).toBeVisible();
  expect(await product.json("/api/v1/settings/capture")).toEqual({ capture: "metadata", patterns: ["CUST-\\d+"] });
  await expectAccessible(page);

  await page.getByRole("link", { name: "Audit log" }).click();
  await expect(page.getByRole("row", { name: /olga@example.com Revoked token .*Reports/ })).toBeVisible();
  await expectAccessible(page);
});

test("inviting someone who has joined is refused, and a reset is called a reset", async ({ page, product }) => {
  const { path } = await product.post("/api/v1/invitations", { email: "max@example.com" });
  await product.post("/api/auth/invitation", { code: path.split("=")[1], name: "Max", password: PASSWORD });
  await page.goto("/settings/people");
  await page.getByRole("button", { name: "Invite" }).click();
  await page.getByLabel("Email").fill("max@example.com");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toContainText("max@example.com has already joined.");
  await page.keyboard.press("Escape");

  await page
    .getByRole("row", { name: /max@example.com/ })
    .getByRole("button", { name: "Manage" })
    .click();
  await page.getByRole("button", { name: "Reset password" }).click();
  await page.getByRole("button", { name: "Create link" }).click();
  const link = await page.getByRole("dialog", { name: "Password reset link" }).getByText(/^http/).innerText();
  await page.goto("/settings/audit");
  await expect(page.getByRole("row", { name: /Made password reset link max@example.com/ })).toBeVisible();
  await page.goto(link);
  await expect(page.getByRole("heading", { name: "Choose a new password" })).toBeVisible();
});

test("on a phone, tokens, collectors and the audit log fit the screen", async ({ page, product }) => {
  const user = "someone.with.a.long.address@engineering.example.com";
  const { id, token } = await product.post("/api/v1/tokens", { scope: "ingest", name: "Build box", user });
  const beat = { version: "0.2.0", machine: "ip-10-0-0-12.internal", backlog: 0, dropped: 0, setAside: 0 };
  await product.fetch("/api/v1/collector", {
    method: "POST",
    headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
    body: JSON.stringify(beat),
  });
  await page.setViewportSize({ width: 360, height: 740 });
  async function open(path: string, table: string) {
    await page.goto(path);
    const spill = await page
      .getByRole("table", { name: table })
      .evaluate((element) => element.getBoundingClientRect().right - window.innerWidth);
    expect(spill, path).toBeLessThanOrEqual(0);
    await expectAccessible(page);
  }

  await open("/settings/people", "People");
  await open("/settings/tokens", "Tokens");
  await expect(page.getByRole("button", { name: "Revoke Build box" })).toBeInViewport({ ratio: 1 });
  await product.fetch(`/api/v1/tokens/${id}`, { method: "DELETE" });
  await open("/settings", "Collectors");
  await expect(page.getByRole("row", { name: /Build box ip-10-0-0-12.internal Revoked someone/ })).toBeVisible();
  await open("/settings/audit", "Audit log");
  const subject = page.getByRole("row", { name: /Revoked token/ }).getByText(/name: Build box/);
  await expect(subject).toBeInViewport({ ratio: 1 });
});

test("copying a link says that the session is private, until it is shared", async ({ page, product }) => {
  await page.context().grantPermissions(["clipboard-write"]);
  const payload = { session_id: "linked", hook_event_name: "UserPromptSubmit", prompt: "Look at this" };
  await product.post("/api/v1/hook", payload);
  await expect.poll(async () => (await product.fetch("/api/v1/sessions/linked")).status).toBe(200);
  const [span] = (await product.json("/api/v1/sessions/linked/timeline")).items;
  const copy = async () => {
    await page.goto(`/sessions/linked?span=${encodeURIComponent(span.id)}`);
    await page.getByRole("button", { name: "Copy link to this row" }).click();
  };
  await copy();
  await expect(page.getByText("Copied. This session is private.")).toBeInViewport({ ratio: 1 });
  await product.fetch("/api/v1/sessions/linked/sharing", {
    method: "PUT",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ shared: true }),
  });
  await copy();
  await expect(page.getByText("Copied", { exact: true })).toBeAttached();
});

test("`token create` works beside the server and without it", async ({ product }) => {
  const create = (user: string) => product.must("token", "create", "--user", user, "--scope", "read");
  const beside = await create("ada@example.com");
  await product.stop();
  const without = await create("bo@example.com");
  await product.start();
  const whoIs = async (token: string) =>
    (await product.json("/api/v1/me", { headers: { authorization: `Bearer ${token}` } })).email;
  expect([await whoIs(beside), await whoIs(without)]).toEqual(["ada@example.com", "bo@example.com"]);
  expect(await product.cli("token", "create", "--user", "nonsense", "--scope", "read")).toMatchObject({
    code: 1,
    stdout: "",
  });
});

test("a large answer arrives compressed, once, unless it stays on this machine", async ({ product }) => {
  expect((await product.fetch("/api/v1/openapi.json")).headers.get("content-encoding")).toBeNull();
  const response = await product.fetch("/api/v1/openapi.json", { headers: { "x-forwarded-for": "192.0.2.1" } });
  expect(response.headers.get("content-encoding")).toBe("gzip");
  expect((await response.json()).paths).toHaveProperty(["/api/v1/sessions/{id}", "get"]);
});
