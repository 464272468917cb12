import { expect, test } from "vitest";
import { describeUnresolved, resolveName, shortProjectName } from "./names";

const PROJECTS = [
  "github.com/acme/shop",
  "github.com/acme/api",
  "github.com/beta/api",
  "gitlab.com/beta/api",
  "workshop",
];
const KNOWN = {
  project: PROJECTS.map((value) => ({ value })),
  team: [{ value: "payments" }, { value: "Data platform" }],
  person: [{ value: "p1", name: "Ada King", email: "ada@example.com" }],
  model: ["claude-opus-5", "claude-opus-5-5", "claude-3-5-haiku"].map((value) => ({ value })),
};

test.each([
  ["project", "Shop", "github.com/acme/shop"],
  ["project", "acme/api", "github.com/acme/api"],
  ["project", "beta/api", undefined],
  ["project", "hop", undefined],
  ["team", "data-platform", "Data platform"],
  ["person", "ADA@example.com", "p1"],
  ["person", "ada king", "p1"],
  ["model", "Opus 5", "claude-opus-5"],
  ["model", "Claude Opus 5.0", "claude-opus-5"],
  ["model", "opus5.5", "claude-opus-5-5"],
  ["model", "Haiku 3.5", "claude-3-5-haiku"],
  ["model", "opus", undefined],
])("the %s %s is %s", (kind, typed, expected) => {
  expect(resolveName(kind, typed, KNOWN[kind])).toBe(expected);
});

test("a name that fits several, or none, is answered with those that would do", () => {
  expect(describeUnresolved("model", "opus", KNOWN.model)).toContain("Give one of: claude-opus-5, claude-opus-5-5.");
  expect(describeUnresolved("person", "bo", KNOWN.person)).toBe("No person is called bo. Known are: ada@example.com.");
});

test("each project is shown as briefly as tells it apart, under a name that leads back to it", () => {
  const projects = [...PROJECTS, "api", "C:\\work\\site\\"];
  const shown = projects.map((project) => shortProjectName(project, projects));
  expect(shown).toEqual(["shop", "acme/api", "github.com/beta/api", "gitlab.com/beta/api", "workshop", "api", "site"]);
  const known = projects.map((value) => ({ value }));
  expect(shown.map((name) => resolveName("project", name, known))).toEqual(projects);
});
