import { beforeAll, describe, expect, test } from "vitest";
import { GET as cacheWrites } from "@/app/api/v1/cache-writes/route";
import { GET as advice } from "@/app/api/v1/cost/advice/route";
import { GET as matrix } from "@/app/api/v1/cost/matrix/route";
import { GET as cost } from "@/app/api/v1/cost/route";
import { GET as series } from "@/app/api/v1/cost/series/route";
import { GET as summary } from "@/app/api/v1/cost/summary/route";
import { GET as switchGroups } from "@/app/api/v1/cost/switch-groups/route";
import { PUT as putPrices } from "@/app/api/v1/settings/prices/route";
import { GET as switches } from "@/app/api/v1/switches/route";
import type { Db } from "@/lib/server/db";
import { call } from "@/lib/server/http/testing/call";
import { projectPending } from "@/lib/server/projection";
import { feed } from "@/lib/server/projection/testing";
import { testPerson } from "@/lib/server/team/testing/test-person";
import { testDb } from "@/lib/server/testing";
import { Script } from "./testing/script";

const [OPUS, SONNET] = ["claude-opus-5", "claude-sonnet-5"];
const EXAMPLE = { context_tokens: 182_340, cache_ttl: "5m", estimated_cache_write_usd: 1.1396, pricing: "catalog" };
const COLD = { source: "resume", context_tokens: 100_000, prompt_cache_likely_expired: true };

let db: Db;
let ada: Awaited<ReturnType<typeof testPerson>>;
beforeAll(async () => {
  db = await testDb();
  ada = await testPerson(db, "ada", "owner");
});

/** Feeds a session, and gives a way to ask any route about it. */
async function play(session, write, context = undefined) {
  await feed(db, write(new Script(session, Date.parse("2026-12-01T10:00:00Z"), context)).lines, ada.sender);
  return async (route, query = {}) => {
    const answer = await (await call(route, { token: ada.readToken, query: { session, ...query } })).json();
    return answer.items ?? answer;
  };
}

describe("a switch", () => {
  test("known from its two hooks shows its estimate once, unsettled", async () => {
    const get = await play("hooks", (s) =>
      s.hook(0, "UserPromptSubmit", { prompt: "Go" }).switch(1, SONNET, OPUS, EXAMPLE),
    );
    expect(await get(switches)).toMatchObject([{ outcome: "applied", estimatedUsd: 1.1396, actualUsd: null }]);
    expect(await get(series, { stack: "estimate" })).toEqual([{ at: "2026-12-01", key: "switch", usd: 1.1396 }]);
    expect(await get(summary)).toMatchObject({
      spend: { costUsd: null },
      switches: { estimatedUsd: 1.1396, actualUsd: null, unsettled: { count: 1, estimatedUsd: 1.1396 } },
      sessionsWithoutUsage: 1,
    });
  });

  test("costs its write less a read on a warm model, and less a write on a cold one", async () => {
    const get = await play("extra", (s) =>
      s
        .turn(0, SONNET, { write: 100_000 })
        .switch(1, SONNET, OPUS, { context_tokens: 100_000, estimated_cache_write_usd: 0.625 })
        .turn(2, OPUS, { write: 100_000 })
        .switch(90, OPUS, SONNET, { prompt_cache_warm: false, context_tokens: 100_000 })
        .turn(91, SONNET, { write: 100_000 }),
    );
    expect(await get(switches)).toMatchObject([
      {
        warm: true,
        contextTokens: 100_000,
        writtenTokens: 100_000,
        actualUsd: 0.625,
        extraUsd: 0.605,
        roundTrip: false,
      },
      { writtenTokens: 100_000, actualUsd: 0.25, extraUsd: -0.375, roundTrip: true },
    ]);
    expect((await get(summary)).switches).toMatchObject({
      actualUsd: 0.875,
      compared: { count: 1, estimatedUsd: 0.625, repricedUsd: 0.625, actualUsd: 0.625 },
    });
    expect(await get(matrix)).toMatchObject([
      { from: OPUS, count: 1 },
      { from: SONNET, to: OPUS, extraUsd: 0.605 },
    ]);
    expect(await get(switches, { only: "round-trips" })).toHaveLength(2);
    expect((await get(advice)).find(({ id }) => id === "round-trips").savingUsd).toBe(0.23);
  });

  test("counts for its person and its source, which say how many are unsettled", async () => {
    const get = await play("grouped", (s) =>
      s
        .turn(0, SONNET, { write: 100_000 })
        .switch(1, SONNET, OPUS, { source: "picker", context_tokens: 100_000 })
        .turn(2, OPUS, { write: 100_000 })
        .switch(3, OPUS, SONNET, { source: "command", ...EXAMPLE }),
    );
    expect(await get(switchGroups, { groupBy: "user" })).toMatchObject([
      { key: ada.viewer.personId, name: "ada", count: 2, unsettled: 1, actualUsd: 0.625, extraUsd: 0.605 },
    ]);
    expect(await get(switchGroups, { groupBy: "source" })).toMatchObject([
      { key: "picker", name: null, count: 1, unsettled: 0, extraUsd: 0.605 },
      { key: "command", count: 1, unsettled: 1, extraUsd: null },
    ]);
    expect(await get(switches, { source: "picker" })).toMatchObject([{ toName: OPUS }]);
  });

  test("that was blocked counts only as an estimate avoided", async () => {
    const asked = { ...EXAMPLE, from_model: SONNET, to_model: OPUS, source: "command" };
    const get = await play("blocked", (s) =>
      s.turn(0, SONNET, { write: 9000 }).hook(1, "PreModelSwitch", asked).turn(2, SONNET, { read: 9000 }),
    );
    expect((await get(summary)).switches).toMatchObject({
      applied: 0,
      estimatedUsd: null,
      blocked: { count: 1, estimatedUsd: 1.1396 },
    });
  });
});

describe("a resume", () => {
  test("and the model it restores are one write, which is the resume's", async () => {
    const estimate = { estimated_cache_write_usd: 0.625 };
    const get = await play("resumed", (s) =>
      s
        .turn(0, OPUS, { write: 20_000 })
        .turn(1, OPUS, { read: 20_000, write: 80_000 })
        .hook(200, "SessionStart", { ...COLD, ...estimate })
        .hook(200.01, "PostModelSwitch", { source: "resume", from_model: SONNET, to_model: OPUS, ...estimate })
        .turn(201, OPUS, { write: 100_000 }),
    );
    expect(await get(summary)).toMatchObject({
      switches: { applied: 0, estimatedUsd: null },
      resumes: { applied: 1, estimatedUsd: 0.625, actualUsd: 0.625 },
    });
    expect(await get(matrix)).toEqual([]);
    expect((await get(cacheWrites)).at(-1)).toMatchObject({ cause: "resume", avoidableUsd: 0.575 });
    expect((await get(advice)).find(({ id }) => id === "cold-resumes").steps).toMatchObject([
      { tokens: 100_000, usd: 0.625 },
      { tokens: 20_000, usd: -0.125 },
    ]);
  });
});

test("each TTL's advice is what the same requests cost under the other", async () => {
  const short = await play("ttl-5m", (s) =>
    s
      .turn(0, OPUS, { write: 100_000 })
      .turn(2, OPUS, { read: 100_000, write: 5000 })
      .turn(30, OPUS, { write: 110_000 })
      .turn(200, OPUS, { write: 111_000 }),
  );
  const long = await play("ttl-1h", (s) =>
    s
      .turn(0, OPUS, { write1h: 100_000 })
      .turn(2, OPUS, { read: 100_000, write1h: 5000 })
      .turn(30, OPUS, { read: 105_000, write1h: 5000 })
      .turn(200, OPUS, { write1h: 111_000 }),
  );
  expect((await short(cacheWrites)).map((row) => [row.cause, row.rewrittenTokens, row.inferred])).toEqual([
    ["first_request", 0, false],
    ["growth", 0, true],
    ["idle_expiry", 105_000, true],
    ["idle_expiry", 110_000, true],
  ]);
  const saving = (await short(summary)).spend.costUsd - (await long(summary)).spend.costUsd;
  expect(await short(advice)).toMatchObject([{ id: "ttl-1h", savingUsd: expect.closeTo(saving, 9) }]);
  expect(await long(advice)).toMatchObject([{ id: "ttl-5m", savingUsd: expect.closeTo(-saving, 9) }]);
});

test("an unknown model is unpriced until an owner maps it, and history is then repriced", async () => {
  const get = await play("gateway", (s) => s.turn(0, "house/big", { write: 100_000 }));
  expect(await get(cost, { groupBy: "model" })).toMatchObject([{ costUsd: null, unpricedTokens: 100_000 }]);
  expect((await get(summary)).unpricedModels).toEqual([{ model: "house/big", tokens: 100_000 }]);

  const map = (model) =>
    call(putPrices, {
      method: "PUT",
      token: ada.adminToken,
      json: { prices: [], aliases: [{ id: "house/big", model }] },
    });
  expect((await map("claude-opus-99")).status).toBe(400);
  expect((await map(OPUS)).status).toBe(200);
  await projectPending(db);
  expect(await get(cost, { groupBy: "model" })).toMatchObject([{ key: OPUS, costUsd: 0.625, unpricedTokens: 0 }]);
});

test("another member gets the figures without the title, and a spreadsheet gets text", async () => {
  const context = { repo: "example.com/acme/shop", branch: "=HYPERLINK(1)" };
  const get = await play("private", (s) => s.turn(0, OPUS, { write: 8000 }), context);
  expect(await get(cacheWrites)).toMatchObject([{ title: expect.stringContaining("Secret plan"), readable: true }]);

  const token = (await testPerson(db, "bo")).readToken;
  const read = async (route, query) => (await call(route, { token, query: { session: "private", ...query } })).text();
  for (const format of ["json", "csv"]) {
    for (const text of [await read(cacheWrites, { format }), await read(cost, { format, groupBy: "session" })]) {
      expect(text).toContain("0.05");
      expect(text).not.toContain("Secret");
    }
  }
  expect(await read(cacheWrites, { format: "csv" })).toContain(",'=HYPERLINK(1),");
});
