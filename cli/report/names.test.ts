import { expect, test } from "vitest";
import { loadByShortNames } from "./names";

const KEYS = {
  project: ["github.com/acme/shop", "github.com/acme/api", "github.com/beta/api", "workshop", null],
  branch: ["main"],
  model: ["claude-opus-4-5", "claude-opus-4"],
};

/** Has spend only in the lists of names, so every filter is looked up. */
async function load(query) {
  const items = (KEYS[query.groupBy] ?? []).map((key) => ({ key }));
  return { query, items, switches: { applied: 0 }, resumes: { applied: 0 }, sessionsWithoutUsage: 0 };
}

test.each([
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
  expect((await loadByShortNames(typed, load)).query).toEqual(expected);
});

test.each([
  [{ project: "api" }, "Give one of:\n  github.com/acme/api\n  github.com/beta/api"],
  [{ model: "opus" }, "No spend is recorded for a model called opus. The costliest are:\n  claude-opus-4-5"],
  [{ branch: "master" }, "a branch called master"],
])("%o is refused, and not reported as $0.00", async (typed, message) => {
  await expect(loadByShortNames(typed, load)).rejects.toThrow(message);
});
