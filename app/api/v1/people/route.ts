import { personSchema } from "@/lib/model/api/accounts";
import { pageQuerySchema, pageSchema } from "@/lib/model/api/page";
import { route } from "@/lib/server/http";
import { listPeople } from "@/lib/server/team/people/list-people";

export const GET = route(
  { access: "owner", summary: "List people", query: pageQuerySchema, response: pageSchema(personSchema) },
  ({ db, query }) => listPeople(db, query),
);
