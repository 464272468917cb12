import { facetsQuerySchema, facetValueSchema } from "@/lib/model/api/facets";
import { pageSchema } from "@/lib/model/api/page";
import { route } from "@/lib/server/http";
import { listFacetValues } from "@/lib/server/reads/sessions/list-facet-values";

export const GET = route(
  {
    access: "read",
    summary: "List the 100 most used projects, branches, people or models",
    query: facetsQuerySchema,
    response: pageSchema(facetValueSchema),
  },
  ({ db, query }) => listFacetValues(db, query),
);
