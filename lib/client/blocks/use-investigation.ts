import { attempt } from "@/lib/common/errors";
import { useApi } from "../use-api";

/** The key comes from the address, so it may be malformed. The API then finds no such block. */
const decoded = (part: string) => attempt(() => decodeURIComponent(part)) ?? part;

/** `key` is the session's id and the block's, each percent-encoded, with a slash between. */
export function useInvestigation(key: string) {
  const [id = "", blockId = ""] = key.split("/").map(decoded);
  return useApi("/api/v1/sessions/{id}/blocks/{blockId}", { id, blockId }, { keepPrevious: false });
}
