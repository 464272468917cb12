import { z } from "zod";
import { MAX_RECORD_BYTES } from "@/lib/model/limits";
import { readBody, route } from "@/lib/server/http";
import { ingestHttpHook } from "@/lib/server/ingest/http-hook";

export const POST = route(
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
