import { expect, test } from "vitest";
import { recording } from "@/lib/server/projection/testing/recordings";
import { deriveRecords } from "../testing/derive-records";

const derive = (name, sources) => deriveRecords(sources.flatMap((source) => recording(name)[source]));

test("a blocked stop is one row, which names its hook and keeps the event's record", () => {
  const { spans, rows } = derive("prompt-and-stop-block", ["hooks", "transcripts", "otlp"]);
  const stops = spans.filter((span) => span.name === "Stop");
  expect(stops.map(({ status, summary }) => [status, summary])).toEqual([
    ["blocked", "sh .claude/hooks/need-checks.sh"],
    ["ok", "The checks pass."],
    ["blocked", "sh .claude/hooks/need-files.sh"],
    ["ok", "I read src/cart.js."],
  ]);
  const firstStop = recording("prompt-and-stop-block").hooks.find(({ payload }) => payload.hook_event_name === "Stop");
  expect(stops[0].recordIds).toContain(firstStop.id);
  expect(stops[0].recordIds).not.toContain(stops[1].recordIds[0]);
  expect(rows.blocks.filter(({ kind }) => kind === "stop")).toMatchObject([
    { spanId: stops[0].id },
    { spanId: stops[2].id },
  ]);
});

test("with hooks alone, the reply before a blocked stop stays", () => {
  const { spans } = derive("prompt-and-stop-block", ["hooks"]);
  expect(spans.map((span) => span.summary)).toContain("Looks fine to me.");
});

test("the run that denied a call shows its command, or else its reason", () => {
  const { spans } = derive("hook-deny", ["hooks", "transcripts", "otlp"]);
  expect(spans.filter((span) => span.kind === "hook").map((span) => span.summary)).toEqual([
    "sh .claude/hooks/no-deploy.sh",
    expect.stringContaining("Lock files are generated"),
    "Releases are made by CI",
  ]);
});
