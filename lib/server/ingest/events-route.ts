import { ingestResultSchema } from "@/lib/model/api/ingest";
import { readBody, route } from "@/lib/server/http";
import { ingestNdjson } from ".";

export const postEvents = route(
  {
    access: "ingest",
    summary: "Store a batch of records, one {id, at, payload} a line.",
    consumes: ["application/x-ndjson"],
    response: ingestResultSchema,
  },
  async ({ db, sender, request }) => ingestNdjson(db, sender, await readBody(request)),
);
