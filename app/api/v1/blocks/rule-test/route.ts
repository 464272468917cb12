import { ruleTestQuerySchema, ruleTestSchema } from "@/lib/model/api/permissions";
import { route } from "@/lib/server/http";
import { testRule } from "@/lib/server/reads/blocks/test-rule";

export const GET = route(
  {
    access: "read",
    excerpts: "blocks",
    summary: "Try a permission rule on past calls",
    query: ruleTestQuerySchema,
    response: ruleTestSchema,
  },
  ({ db, viewer, query }) => testRule(db, viewer, query),
);
