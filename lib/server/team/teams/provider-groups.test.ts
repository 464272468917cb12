import { expect, test } from "vitest";
import { teamAmong } from "./provider-groups";

test.each([
  [["/Web"], "", "Web"],
  [["Payments"], "", "payments"],
  [[], "", null],
  [["everyone", "payments"], "", "payments"],
  [["everyone", "vpn"], "", undefined],
  [["everyone", "team-web"], "team-*", "web"],
  [["data", "web"], "web, data", "web"],
  [["everyone"], "team-*", null],
])("the groups %j with the patterns %j give the team %s", (groups, patterns, expected) => {
  expect(teamAmong(groups, patterns, ["payments"])).toBe(expected);
});
