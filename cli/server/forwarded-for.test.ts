import { expect, test, vi } from "vitest";
import { log } from "@/lib/server/log";
import { forwardedForGuard } from "./forwarded-for";

const CLAIMED = "198.51.100.7";

function countedAs(guard, remoteAddress) {
  const headers = { "x-forwarded-for": CLAIMED };
  guard({ headers, socket: { remoteAddress } });
  return headers["x-forwarded-for"];
}

test.each([
  ["", "127.0.0.1", true],
  ["", "::ffff:127.0.0.1", true],
  ["", "::1", true],
  ["", "192.168.1.20", false],
  ["", "::ffff:10.1.2.3", false],
  ["", "fd12::1", false],
  ["", "203.0.113.9", false],
  ["", undefined, false],
  ["10.0.0.5", "::ffff:10.0.0.5", true],
  ["10.0.0.5", "10.0.0.6", false],
  ["10.0.0.5", "127.0.0.1", true],
  ["172.16.0.0/12, fd12::/64,", "172.18.0.1", true],
  ["172.16.0.0/12, fd12::/64,", "fd12::1", true],
])("with the proxies %j, the header from %s is believed: %s", (proxies, peer, isBelieved) => {
  vi.spyOn(log, "warn").mockReturnValue();
  expect(countedAs(forwardedForGuard(proxies), peer)).toBe(isBelieved ? CLAIMED : peer);
});

test("a proxy that is not listed is named in the log, once", () => {
  const warn = vi.spyOn(log, "warn").mockReturnValue().mockClear();
  const guard = forwardedForGuard();
  for (const peer of ["127.0.0.1", "10.0.0.5", "10.0.0.5"]) countedAs(guard, peer);
  expect(warn.mock.calls).toEqual([[{ peer: "10.0.0.5" }, expect.stringContaining("HOOKSCOPE_TRUSTED_PROXIES")]]);
});

test.each(["proxy.example.com", "10.0.0.0/33", "10.0.0.0/", "*"])("%s is refused as a proxy", (range) => {
  expect(() => forwardedForGuard(`10.0.0.5,${range}`)).toThrow(`holds "${range}"`);
});
