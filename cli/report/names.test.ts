import { expect, test, vi } from "vitest";
import { loadByShortNames } from "./names";

const KEYS = {
  project: ["github.com/acme/shop", "github.com/acme/api", "github.com/beta/api", "workshop", null],
  branch: ["main"],
  team: ["payments", null],
  model: ["claude-opus-4-5", "claude-opus-4"],
};

/** Has spend only in the lists of names, so every filter is looked up. */
async function load(query) {
  const ada = { key: "ada@example.com", name: "Ada King", personId: "p1" };
  const items = query.groupBy === "user" ? [ada] : (KEYS[query.groupBy] ?? []).map((key) => ({ key }));
  return { query, items, switches: { applied: 0 }, resumes: { applied: 0 }, sessionsWithoutUsage: 0 };
}

test.each([
  [{ model: "opus" }, { model: ["claude-opus-4-5", "claude-opus-4"] }],
  [
    { team: ["Payments", ":none"], person: "ada" },
    { team: ["payments", ":none"], person: "p1" },
  ],
  [{ project: "Shop" }, { project: "github.com/acme/shop" }],
  [
    { project: "beta/api", model: "Opus 4.5" },
    { project: "github.com/beta/api", model: "claude-opus-4-5" },
  ],
  [
    { model: "opus-4", branch: "main" },
    { model: "claude-opus-4", branch: "main" },
  ],
])("%o stands for %o", async (typed, expected) => {
  expect((await loadByShortNames(typed, load, expect.unreachable)).query).toEqual(expected);
});

test("a name that fits several is refused", async () => {
  await expect(loadByShortNames({ project: "api" }, load, expect.unreachable)).rejects.toThrow(
    "Give one of:\n  github.com/acme/api\n  github.com/beta/api",
  );
});

test.each([
  [{ model: "haiku" }, "No spend is recorded for a model called haiku. The costliest are:\n  claude-opus-4-5"],
  [{ branch: "master" }, "a branch called master"],
])("%o gets an empty report, as a script for a new branch expects, and a warning", async (typed, message) => {
  const warn = vi.fn();
  expect(await loadByShortNames(typed, load, warn)).toMatchObject({ query: typed, items: [] });
  expect(warn).toHaveBeenCalledExactlyOnceWith(expect.stringContaining(message));
});
