import { z } from "zod";
import { investigationSchema } from "@/lib/model/api/blocks";
import { filterValueSchema } from "@/lib/model/api/filters";
import { route } from "@/lib/server/http";
import { investigate } from "@/lib/server/reads/blocks/investigate";

export const GET = route(
  {
    access: "read",
    summary: "One block, with the prompt behind it and what came next",
    params: z.object({ id: filterValueSchema, blockId: filterValueSchema }),
    response: investigationSchema,
  },
  ({ db, viewer, params }) => investigate(db, viewer, params.id, params.blockId),
);
