import { z } from "zod";

const fields = z.record(z.string(), z.unknown());

/** A change to a setting that leaves alone what others have changed meanwhile. */
export const settingEditSchema = z.strictObject({
  from: fields.default({}).describe("Fields as you read them. A list needs only the entries to remove or replace."),
  to: fields.describe("The same fields as you want them. A list gains and loses the entries by which the two differ."),
});
export type SettingEdit = z.infer<typeof settingEditSchema>;
