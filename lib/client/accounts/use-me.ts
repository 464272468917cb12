import { useApi } from "../use-api";

/** Who is signed in. It only shapes the page: the server decides what they may do. */
export function useMe() {
  const query = useApi("/api/v1/me", {}, { live: false });
  return { query, me: query.data, isOwner: query.data?.role === "owner" };
}
