import { extractText, getDocumentProxy } from "unpdf";
import { groupBy, sumOf } from "@/lib/common/lists";
import { Script } from "@/lib/server/reads/cost/testing/script";
import { expect, expectAccessible, newPage, type Product, signIn, test } from "./support";

const [OPUS, SONNET] = ["claude-opus-5", "claude-sonnet-5"];
const [PEOPLE, TEAMS] = [40, 9];
const DECEMBER = "from=2025-12-01&to=2025-12-31";

/** Odd counts of tokens, so that every amount has a part of a cent. */
function month(person: number, start: string, scale: number) {
  const tokens = (base: number) => Math.round(base * scale * (1 + ((person * 37) % 41)) + person * 131);
  const context = { repo: `example.com/acme/service-${person % 11}`, branch: "main" };
  return new Script(`${start}-${person}`, Date.parse(start) + person * 61_000_000, context)
    .turn(0, SONNET, { write: tokens(4003), output: tokens(90_001) })
    .turn(20, SONNET, { write: tokens(4003) })
    .switch(21, SONNET, OPUS)
    .turn(22, OPUS, { write: tokens(4003), output: tokens(70_001) })
    .switch(23, OPUS, SONNET)
    .turn(24, SONNET, { write: tokens(4003) }).lines;
}

async function sendTeam(product: Product) {
  for (let person = 0; person < PEOPLE; person++) {
    const { token } = await product.post("/api/v1/tokens", {
      user: `dev${person}@example.com`,
      scope: "ingest",
      name: "Laptop",
    });
    await product.send(
      [...month(person, "2025-11-01", person === 7 ? 0.1 : 0.9), ...month(person, "2025-12-01", 1)],
      token,
    );
  }
  const developers = (await product.list("/api/v1/people?")).filter(({ email }) => email?.startsWith("dev"));
  for (const [index, { id }] of developers.entries()) {
    const body = JSON.stringify({ team: `team-${index % TEAMS}` });
    const headers = { "content-type": "application/json" };
    await product.json(`/api/v1/people/${id}`, { method: "PATCH", headers, body });
  }
  await product.settled();
}

const centsIn = (line: string) =>
  Array.from(
    line.replaceAll("<$0.01", "$$0.00").matchAll(/(−?)\$([\d,]+)\.(\d\d)\b/g),
    ([, minus, dollars, cents]) => (minus ? -1 : 1) * Number(dollars.replaceAll(",", "") + cents),
  );

/** Each list of a printed text that runs from a line of headers to a total, as its lines' amounts. */
function listsIn(text: string) {
  const lists = text.matchAll(/^(?:Team|Person|Project|Model) (?:Cost|Change).*\n([\s\S]*?)^(Total .*)$/gm);
  return Array.from(lists, ([, rows, total]) => ({
    rows: rows
      .split("\n")
      .map(centsIn)
      .filter((cents) => cents.length > 0),
    total: centsIn(total),
  }));
}

/** In points, for each list's heading that has text above it on its sheet. */
async function gapsAboveHeadings(pdf: Buffer) {
  const document = await getDocumentProxy(new Uint8Array(pdf));
  const gaps = [];
  for (let sheet = 1; sheet <= document.numPages; sheet++) {
    const { items } = await (await document.getPage(sheet)).getTextContent();
    const lines = groupBy(items, ({ transform }) => `${Math.round(transform[5])}`);
    for (const [y, letters] of lines) {
      if (!/^Every ?(person|project|model)/.test(letters.map(({ str }) => str).join(""))) continue;
      const above = Array.from(lines.keys(), (other) => Number(other) - Number(y)).filter((gap) => gap > 0);
      if (above.length > 0) gaps.push(Math.min(...above));
    }
  }
  return gaps;
}

test("a month of 40 people prints as a page that stands alone, and lists that add up", async ({
  browser,
  page,
  product,
}) => {
  await sendTeam(product);
  await page.goto("/settings/prices");
  await page.getByRole("button", { name: "Add discount" }).click();
  await page.getByRole("spinbutton", { name: "Percent off" }).fill("15");
  const previewed = page.getByRole("table", { name: "Effect" }).getByRole("row", { name: /^Total/ });
  await expect(previewed).toBeVisible();
  const [, afterCents] = centsIn(await previewed.innerText());
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await expect(page.getByText("15% off the list")).toBeVisible();
  await product.settled();
  const centsOf = async (query: string) =>
    Math.round(100 * (await product.json(`/api/v1/cost/summary?${query}`)).spend.costUsd);
  expect(await centsOf("")).toBe(afterCents);
  const [december, november] = [await centsOf("from=2025-12-01"), await centsOf("to=2025-12-01")];

  await page.goto(`/cost/review?${DECEMBER}`);
  await expectAccessible(page);
  for (const format of ["A4", "Letter"]) {
    const pdf = await page.pdf({ format, path: test.info().outputPath(`${format}.pdf`) });
    const { text } = await extractText(new Uint8Array(pdf));
    const gaps = await gapsAboveHeadings(pdf);
    expect(gaps).not.toEqual([]);
    expect(Math.min(...gaps), "no card covers the end of the one before").toBeGreaterThan(35);
    const [first, ...rest] = text;
    expect(first).toMatch(
      /Dec 1, 2025 to Dec 31, 2025[\s\S]*40 people used[\s\S]*period before[\s\S]*3 other teams[\s\S]*34 other people[\s\S]*What moved most[\s\S]*dev7@[\s\S]*What would save most[\s\S]*discount of 15%/,
    );
    expect(rest[0], "the chart is drawn").toMatch(/Spend over time[\s\S]*Dec \d+/);
    const [summary, details] = [listsIn(first), listsIn(rest.join("\n"))];
    const change = december - november;
    expect(summary.map(({ total }) => total)).toEqual([
      [december, change],
      [december, change],
      [change],
      [change],
      [change],
    ]);
    expect(details.map(({ rows, total }) => [rows.length, ...total])).toEqual(
      [TEAMS, PEOPLE, 11, 2].map((rows) => [rows, december, november, change]),
    );
    for (const { rows, total } of [...summary, ...details]) {
      expect(total.map((_, column) => sumOf(rows, (cents) => cents[column]))).toEqual(total);
    }
  }

  await page.goto(`/cost/breakdown?${DECEMBER}`);
  const people = page.getByRole("list", { name: "By person" }).getByRole("listitem");
  await expect(people.last()).toContainText("Others");
  expect(sumOf(await people.allInnerTexts(), (row) => centsIn(row).at(-1))).toBe(december);

  await page.goto(`/cost/context?${DECEMBER}`);
  const kinds = page.getByRole("list", { name: "By kind of content" }).getByRole("listitem");
  expect(sumOf(await kinds.allInnerTexts(), (row) => centsIn(row).at(-1))).toBe(december);

  await page.goto(`/cost/savings?${DECEMBER}`);
  const saving = page.getByRole("article", { name: /round trips/ });
  const [savedCents] = centsIn(await saving.innerText());
  expect(sumOf(await saving.getByRole("listitem").allInnerTexts(), (step) => centsIn(step).at(-1))).toBe(savedCents);

  const report = await product.must("report", "--month", "2025-12", "--tz", "UTC");
  expect(report).toMatch(
    /40 people used[\s\S]*By person[\s\S]*What moved most[\s\S]*What would save most[\s\S]*By day[\s\S]*discount of 15%/,
  );

  // A budget's link names its zone, in which the first session of December is still November's.
  await page.goto(`/cost?${DECEMBER}&tz=America/Denver`);
  await expect(page.getByText("39 people used")).toBeVisible();
  await page.getByRole("button", { name: "Remove time zone filter" }).click();
  await expect(page.getByText("40 people used")).toBeVisible();
  await page.getByLabel("First day").fill("2026-01-01");
  await expect(page.getByText("This period ends before it starts")).toBeVisible();

  // The answers come with the HTML, in the zone that the browser told on its first visit.
  const faraway = await newPage(browser, { baseURL: product.url, timezoneId: "Pacific/Honolulu" });
  const errors = [];
  faraway.on("pageerror", (error) => errors.push(error));
  await signIn(faraway, product);
  await faraway.goto("/");
  await faraway.route(/\.js$/, (route) => route.abort());
  for (const [path, text] of [
    ["/", "Recent sessions"],
    [`/cost?${DECEMBER}`, "39 people used"],
  ]) {
    await faraway.goto(path, { waitUntil: "load" });
    await expect(faraway.getByText(text)).toBeVisible();
    await expect(faraway.locator("[aria-busy=true]")).toHaveCount(0);
  }
  expect(errors).toEqual([]);
  await faraway.context().close();
});
