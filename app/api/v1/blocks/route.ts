import { blockSchema, blocksQuerySchema } from "@/lib/model/api/blocks";
import { pageSchema } from "@/lib/model/api/page";
import { route } from "@/lib/server/http";
import { listOrCsv } from "@/lib/server/http/list-or-csv";
import { BLOCK_COLUMNS, listBlocks } from "@/lib/server/reads/blocks/list-blocks";

export const GET = route(
  {
    access: "read",
    excerpts: "blocks",
    summary: "List blocked actions, with who blocked them and why",
    query: blocksQuerySchema,
    response: pageSchema(blockSchema),
    produces: ["text/csv"],
  },
  (input) => listOrCsv(input, "blocks", BLOCK_COLUMNS, listBlocks),
);
