import type { z } from "zod";
import { settingEditSchema } from "@/lib/model/api/setting-edit";
import type { Db } from "@/lib/server/db";
import { route } from "@/lib/server/http";
import type { Viewer } from "@/lib/server/team";
import type { Change } from "./change-setting";
import { edited } from "./setting-edit";

/** An owner's two ways to change a setting: PUT replaces all of it, and PATCH keeps what others have changed meanwhile. */
export function settingRoutes<Value extends Record<string, unknown>, Input>(
  schema: z.ZodType<Value, Input>,
  save: (db: Db, viewer: Viewer, change: Change<Value>) => Promise<Value>,
  summaries: { PUT: string; PATCH: string },
) {
  const spec = { access: "owner", response: schema } as const;
  return {
    PUT: route({ ...spec, summary: summaries.PUT, body: schema }, ({ db, viewer, body }) => save(db, viewer, body)),
    PATCH: route({ ...spec, summary: summaries.PATCH, body: settingEditSchema }, ({ db, viewer, body }) =>
      save(db, viewer, edited(schema, body)),
    ),
  };
}
