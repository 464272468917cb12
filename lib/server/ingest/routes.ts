import { z } from "zod";
import { ingestResultSchema } from "@/lib/model/api/ingest";
import { MAX_RECORD_BYTES } from "@/lib/model/limits";
import { readBody, route } from "@/lib/server/http";
import { ingestNdjson } from ".";
import { ingestHttpHook } from "./http-hook";
import { answerExport, ingestLogs, OTLP_TYPES } from "./otlp";

export const postEvents = route(
  {
    access: "ingest",
    summary: "Store a batch of records, one {id, at, payload} a line.",
    consumes: ["application/x-ndjson"],
    response: ingestResultSchema,
  },
  async ({ db, sender, request }) => ingestNdjson(db, sender, await readBody(request)),
);

export const postHook = route(
  {
    access: "ingest",
    summary: "Store one event, as an http hook sends it.",
    consumes: ["application/json"],
    response: z.object({}),
  },
  async ({ db, sender, request }) => {
    await ingestHttpHook(db, sender, await readBody(request, MAX_RECORD_BYTES), new Date());
    return {};
  },
);

export const postLogs = route(
  { access: "ingest", summary: "Store Claude Code's OTLP logs.", consumes: OTLP_TYPES, produces: OTLP_TYPES },
  ({ db, sender, request }) => answerExport(request, "LogsRequest", (exported) => ingestLogs(db, sender, exported)),
);
