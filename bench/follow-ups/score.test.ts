import { expect, test } from "vitest";
import { followUpSchema } from "./follow-up";
import heldOut from "./held-out.json";
import { labelled } from "./run";
import { score } from "./score";
import tuned from "./tuned.json";

test.each([
  ["tuned", tuned],
  ["held-out", heldOut],
])("of the %s follow-ups, 90% of exposures are found and at most 5% of the rest accused", (_name, list) => {
  const { exposed, harmless, wrong } = score(list.map((one) => followUpSchema.parse(one)));
  expect(exposed.accused / exposed.total).toBeGreaterThanOrEqual(0.9);
  expect(harmless.accused / harmless.total).toBeLessThanOrEqual(0.05);
  expect(wrong.filter((one) => one.exposed && one.aftermath !== "unknown")).toEqual([]);
});

test.each([
  ["base64 .env", true],
  ["cat .env.example", false],
])("running %s labels it as exposed: %s", (command, exposed) => {
  expect(labelled(followUpSchema.parse({ calls: [command] })).exposed).toBe(exposed);
});
