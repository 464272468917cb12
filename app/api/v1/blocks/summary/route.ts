import { blockSummaryQuerySchema, blockSummarySchema } from "@/lib/model/api/blocks";
import { route } from "@/lib/server/http";
import { summariseBlocks } from "@/lib/server/reads/blocks/summarise-blocks";

export const GET = route(
  {
    access: "read",
    summary: "Count blocks, in total and over time by decider",
    query: blockSummaryQuerySchema,
    response: blockSummarySchema,
  },
  ({ db, viewer, query }) => summariseBlocks(db, viewer, query),
);
