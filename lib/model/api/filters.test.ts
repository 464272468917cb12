import { expect, test } from "vitest";
import { filtersSchema } from "./filters";

test.each([["invoiced"], [["billed", "invoiced"]]])("the filter value %j is refused with the choices", (billing) => {
  expect(filtersSchema.safeParse({ billing }).error.issues).toMatchObject([
    { path: ["billing"], message: "must be billed, subscription or :none" },
  ]);
});
