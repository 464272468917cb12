import { useQueryClient } from "@tanstack/react-query";
import type { SettingEdit } from "@/lib/model/api/setting-edit";
import { sendJson } from "./http";

/**
 * Saves only what the person changed, since the page's copy of a setting may be out of date. It ends once the page has
 * the result, so that the next edit starts from that.
 */
export function useEditSetting(path: string): (edit: SettingEdit) => Promise<void> {
  const client = useQueryClient();
  return async (edit) => {
    await sendJson("PATCH", path, edit);
    await client.invalidateQueries({ queryKey: [path] });
  };
}
