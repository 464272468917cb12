// Never run: `tsc` fails if one of these mistakes passes.
import { getJson, sendJson } from "./http";
import { useCursorList } from "./use-api";

const misspelt = { limit: 5, projet: "shop" };

export const useMistakes = async () => [
  // @ts-expect-error: no such path
  getJson("/api/v1/session", {}),
  // @ts-expect-error: no such method on this path
  sendJson("PUT", "/api/v1/tokens", {}),
  // @ts-expect-error: the path's id is missing
  getJson("/api/v1/sessions/{id}", {}),
  // @ts-expect-error: no such field in the query, even when spread
  getJson("/api/v1/sessions", { ...misspelt }),
  // @ts-expect-error: no such value
  getJson("/api/v1/cost", { groupBy: "colour" }),
  // @ts-expect-error: the body's field has another type
  sendJson("PUT", "/api/v1/sessions/{id}/sharing", { id: "a", shared: "yes" }),
  // @ts-expect-error: the answer is no list
  useCursorList("/api/v1/me", {}),
  // @ts-expect-error: no such field in the answer
  (await getJson("/api/v1/me", {})).nickname,
];
