import { expect, test } from "vitest";
import { sessionRecords } from "@/lib/server/projection/testing/builders";
import { deriveRecords } from "../testing/derive-records";

const s = sessionRecords("responses");
const log = (seconds, fields) => s.log(seconds, "api_request", { model: "claude-opus-5", ...fields });
const growing = (output_tokens) => ({ input_tokens: 5, cache_read_input_tokens: 70, output_tokens });
const iterations = [
  { type: "message", input_tokens: 1e6 },
  { type: "advisor_message", model: "claude-opus-5", input_tokens: 1e6 },
];

test.each([
  [
    "with the largest output of its rows",
    [s.answer(1, "m", growing(9)), s.answer(2, "m", growing(159)), s.answer(3, "m", growing(9))],
    { input: 5, cacheRead: 70, output: 159 },
  ],
  [
    "when OTLP repeats it, with or without a request id",
    [
      s.answer(1, "m", { input_tokens: 5, output_tokens: 1 }),
      log(2, { input_tokens: 5, output_tokens: 40, request_id: "req-m" }),
      s.answer(3, "n", { input_tokens: 7, output_tokens: 1 }, { requestId: undefined }),
      log(4, { input_tokens: 7, output_tokens: 40 }),
    ],
    { input: 12, output: 80 },
  ],
  [
    "keeping the transcript's 1-hour split where OTLP has none",
    [
      s.answer(1, "m", { cache_creation_input_tokens: 0, cache_creation: { ephemeral_1h_input_tokens: 100_000 } }),
      log(2, { request_id: "req-m", cache_creation_tokens: 100_000 }),
    ],
    { cacheWrite5m: 0, cacheWrite1h: 100_000, costNanos: 1e9 },
  ],
  [
    "with an advisor's tokens added at the advisor's price",
    [s.answer(1, "m", { input_tokens: 1e6, iterations }, { model: "claude-haiku-4-5" })],
    { input: 2e6, costNanos: 6e9, switches: 0 },
  ],
  [
    "with its tokens and no price on an unknown model",
    [s.answer(1, "m", { input_tokens: 10, output_tokens: 5 }, { model: "claude-opus-5-99" })],
    { input: 10, costNanos: undefined, unpricedTokens: 15 },
  ],
])("a response counts once, %s", (_name, records, figures) => {
  expect(deriveRecords(records).session).toMatchObject(figures);
});

test.each([
  ["standard", 1.625e9],
  ["fast", 3.25e9],
])("a mixed write at %s speed is priced part by part", (speed, nanos) => {
  const cache_creation = { ephemeral_5m_input_tokens: 100_000, ephemeral_1h_input_tokens: 100_000 };
  const usage = { speed, cache_creation_input_tokens: 200_000, cache_creation };
  expect(deriveRecords([s.answer(1, "m", usage)]).session.costNanos).toBe(nanos);
});

const totals = (seconds, inputTokens, model = "claude-opus-5[1m]") => s.totals(seconds, { [model]: { inputTokens } });
const resumed = [
  ...[s.prompt(0, "One"), s.answer(1, "m", { input_tokens: 100 }), totals(1, 150)],
  ...[s.prompt(50, "Two"), s.answer(51, "n", { input_tokens: 100 }), totals(51, 270)],
];
const answered = s.answer(1, "m", { input_tokens: 100 });

test.each([
  ["only the rest, once, across resumes", resumed, { input: 270, unitemisedNanos: 70 * 5000, resumes: 1 }],
  [
    "less where telemetry has a side request",
    [...resumed, log(55, { query_source: "prompt_suggestion", input_tokens: 20 })],
    { input: 270, unitemisedNanos: 50 * 5000 },
  ],
  [
    "as much where telemetry has a model check, which is not in them",
    [...resumed, log(55, { query_source: "model_validation", input_tokens: 20 })],
    { input: 290, unitemisedNanos: 70 * 5000 },
  ],
  [
    "nothing when they spell the model as a gateway does",
    [answered, totals(1, 100, "team-default")],
    { input: 100, unpricedTokens: 0 },
  ],
  ["nothing when they are below the requests", [answered, totals(1, 40)], { input: 100, unitemisedNanos: 0 }],
  ["an unknown amount until they are written", [answered], { input: 100, unitemisedNanos: undefined }],
])("Claude Code's own totals add %s", (_name, records, figures) => {
  expect(deriveRecords(records).session).toMatchObject(figures);
});

test("usage is summed by quarter hour and model, and unitemised use is no request", () => {
  const { usageBuckets } = deriveRecords([
    s.answer(1, "a", { input_tokens: 1 }),
    s.answer(899, "b", { input_tokens: 2 }),
    s.answer(900, "c", { input_tokens: 4 }),
    s.answer(901, "d", { input_tokens: 8 }, { model: "house/big" }),
    s.totals(902, { "claude-opus-5": { inputTokens: 23 }, "house/big": { inputTokens: 8 } }),
  ]).rows;
  expect(
    usageBuckets.map((row) => [new Date(row.at).getUTCMinutes(), row.requests, row.input, row.unpricedTokens]),
  ).toEqual([
    [0, 2, 3, 0],
    [15, 1, 4, 0],
    [15, 1, 8, 8],
    [15, 0, 16, 0],
  ]);
});
