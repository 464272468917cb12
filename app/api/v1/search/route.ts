import { searchPageSchema, searchQuerySchema } from "@/lib/model/api/search";
import { route } from "@/lib/server/http";
import { search } from "@/lib/server/reads/search/search";

export const GET = route(
  {
    access: "read",
    excerpts: "search",
    summary: "Find text or an id in the sessions that the caller may read",
    query: searchQuerySchema,
    response: searchPageSchema,
  },
  ({ db, viewer, query }) => search(db, viewer, query),
);
