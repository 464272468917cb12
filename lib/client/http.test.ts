import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { apiUrl } from "@/lib/model/api/url";

let http: typeof import("./http");
const assign = vi.fn();
/** Each request's way to be answered, in the order in which they were sent. */
let answers: ((status: number) => void)[];

beforeEach(async () => {
  answers = [];
  assign.mockClear();
  vi.useFakeTimers();
  vi.stubGlobal("window", new EventTarget());
  vi.stubGlobal("location", { pathname: "/cost", search: "?range=all", assign });
  vi.stubGlobal(
    "fetch",
    () => new Promise((resolve) => answers.push((status) => resolve(new Response(null, { status })))),
  );
  vi.resetModules();
  http = await import("./http");
});
afterEach(() => vi.useRealTimers().unstubAllGlobals());

function startRefused(): () => Promise<void> {
  const request = http.getJson("/api/v1/me", {});
  const answer = answers.at(-1);
  vi.advanceTimersByTime(1);
  return () => {
    answer(401);
    return expect(request).rejects.toMatchObject({ status: 401 });
  };
}

test("refused requests lead to the sign-in page once, and again if Back brings the page back", async () => {
  await startRefused()();
  await startRefused()();
  expect(assign.mock.calls).toEqual([["/sign-in?next=%2Fcost%3Frange%3Dall"]]);
  window.dispatchEvent(new Event("pagehide"));
  await startRefused()();
  expect(assign).toHaveBeenCalledTimes(2);
});

test("requests that carried the old cookie of a changed sign-in lead nowhere, and later ones do", async () => {
  const change = http.changeSignIn(() => http.sendJson("PUT", "/api/v1/me/password", {}));
  const [refuseEarly, refuseLate] = [startRefused(), startRefused()];
  await refuseEarly();
  answers[0](204);
  await change;
  await refuseLate();
  expect(assign).not.toHaveBeenCalled();
  await startRefused()();
  expect(assign).toHaveBeenCalledOnce();
});

test("a refusal does not add a way back to a sign-out", async () => {
  http.leaveForSignIn();
  await startRefused()();
  expect(assign.mock.calls).toEqual([["/sign-in"]]);
});

test("fields that the path names are encoded into it, and the others are the query or the body", () => {
  expect(apiUrl("/api/v1/sessions/{id}/timeline", { id: "a/{b}?", q: "$&", cursor: null })).toBe(
    "/api/v1/sessions/a%2F%7Bb%7D%3F/timeline?q=%24%26",
  );
  const fetch = vi.spyOn(globalThis, "fetch");
  http.sendJson("PUT", "/api/v1/sessions/{id}/sharing", { id: "a b", shared: false });
  http.sendJson("DELETE", "/api/v1/tokens/{id}", { id: "t" });
  expect(fetch.mock.calls.map(([url, { body }]) => [url, body])).toEqual([
    ["/api/v1/sessions/a%20b/sharing", '{"shared":false}'],
    ["/api/v1/tokens/t", undefined],
  ]);
});
