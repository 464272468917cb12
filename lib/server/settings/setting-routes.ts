import { z } from "zod";
import { warningsSchema } from "@/lib/model/api/names";
import { settingEditSchema } from "@/lib/model/api/setting-edit";
import type { Db } from "@/lib/server/db";
import { route } from "@/lib/server/http";
import type { Viewer } from "@/lib/server/team";
import type { Change } from "./change-setting";
import { edited } from "./setting-edit";

export const withWarningsSchema = <Value, Input>(schema: z.ZodType<Value, Input>) =>
  schema.and(z.object({ warnings: warningsSchema.optional() }));

export const withWarnings = <Value extends object>(
  value: Value,
  warnings: string[],
): Value & { warnings?: string[] } => (warnings.length > 0 ? { ...value, warnings } : value);

/** An owner's two ways to change a setting: PUT replaces all of it, and PATCH keeps what others have changed meanwhile. */
export function settingRoutes<Value extends Record<string, unknown>, Input>(
  schema: z.ZodType<Value, Input>,
  save: (db: Db, viewer: Viewer, change: Change<Value>) => Promise<Value>,
  summaries: { PUT: string; PATCH: string },
  listWarnings?: (db: Db, value: Value) => Promise<string[]>,
) {
  const spec = { access: "owner", response: withWarningsSchema(schema) } as const;
  async function answer(db: Db, viewer: Viewer, change: Change<Value>) {
    const value = await save(db, viewer, change);
    return withWarnings(value, (await listWarnings?.(db, value)) ?? []);
  }
  return {
    PUT: route({ ...spec, summary: summaries.PUT, body: schema }, ({ db, viewer, body }) => answer(db, viewer, body)),
    PATCH: route({ ...spec, summary: summaries.PATCH, body: settingEditSchema }, ({ db, viewer, body }) =>
      answer(db, viewer, edited(schema, body)),
    ),
  };
}
