import { z } from "zod";
import { route } from "@/lib/server/http";
import { changeStream } from "@/lib/server/reads/live/change-stream";

const behindMs = z.coerce
  .number()
  .min(0)
  .default(0)
  .describe("Also report what changed this long ago, up to a minute.");

export const GET = route(
  {
    access: "read",
    summary: "Stream the ids of sessions as they change",
    query: z.object({ behindMs }),
    produces: ["text/event-stream"],
  },
  ({ db, query }) => changeStream(db, query.behindMs),
);
