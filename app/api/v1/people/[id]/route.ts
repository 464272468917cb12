import { idParamsSchema, personChangeSchema } from "@/lib/model/api/accounts";
import { route } from "@/lib/server/http";
import { changePerson } from "@/lib/server/team/people/manage-people";
import { deletePerson } from "@/lib/server/upkeep/deletion/delete-person";

export const PATCH = route(
  {
    access: "owner",
    summary: "Change a person's name, address or role, or suspend them",
    params: idParamsSchema,
    body: personChangeSchema,
  },
  ({ db, viewer, params, body }) => changePerson(db, viewer, params.id, body),
);

export const DELETE = route(
  { access: "owner", summary: "Delete a person and all their sessions for good", params: idParamsSchema },
  ({ db, viewer, params }) => deletePerson(db, viewer, params.id),
);
