import { expect, test } from "vitest";
import { distrustForwardedFor } from "./forwarded-for";

test.each([
  ["127.0.0.1", "198.51.100.7"],
  ["::ffff:10.1.2.3", "198.51.100.7"],
  ["fd12::1", "198.51.100.7"],
  ["203.0.113.9", "203.0.113.9"],
  ["2001:db8::9", "2001:db8::9"],
])("a request from %s counts as from %s", (remoteAddress, counted) => {
  const headers = { "x-forwarded-for": "198.51.100.7" };
  distrustForwardedFor({ headers, socket: { remoteAddress } });
  expect(headers["x-forwarded-for"]).toBe(counted);
});
