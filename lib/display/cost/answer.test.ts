import { expect, test } from "vitest";
import { billingParts } from "./answer";

test("the parts of a total add up, and the one on subscriptions is rounded as the lists' total of it is", () => {
  const parts = billingParts({ billedUsd: 1.007, subscriptionUsd: 2.006, unknownBillingUsd: 3.007 });
  expect(parts.map(({ usd }) => usd)).toEqual([1.01, 2.01, 3]);
});
