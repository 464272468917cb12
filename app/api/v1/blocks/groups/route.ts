import { blockGroupSchema, blockGroupsQuerySchema } from "@/lib/model/api/blocks";
import { pageSchema } from "@/lib/model/api/page";
import { route } from "@/lib/server/http";
import { groupBlocks } from "@/lib/server/reads/blocks/group-blocks";

export const GET = route(
  {
    access: "read",
    excerpts: "blocks",
    summary: "Group blocks by rule, hook, shape, project or person",
    query: blockGroupsQuerySchema,
    response: pageSchema(blockGroupSchema),
  },
  ({ db, viewer, query }) => groupBlocks(db, viewer, query),
);
