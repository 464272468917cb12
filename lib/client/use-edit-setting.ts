import { useQueryClient } from "@tanstack/react-query";
import type { Input, Path } from "@/lib/model/api/routes";
import { sendJson } from "./http";

type SettingPath = Path<"PUT"> & Path<"PATCH">;

/**
 * Saves only what the person changed, since the page's copy of a setting may be out of date. It ends once the page has
 * the result, so that the next edit starts from that.
 */
export function useEditSetting<P extends SettingPath>(path: P) {
  const client = useQueryClient();
  return async (edit: { from?: Partial<Input<"PUT", P>>; to: Partial<Input<"PUT", P>> }) => {
    await sendJson<"PATCH", SettingPath, unknown>("PATCH", path, edit);
    await client.invalidateQueries({ queryKey: [path] });
  };
}
