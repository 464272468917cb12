import type { Match } from "@/lib/model/api/search";
import { sessionHref } from "./links";

/** Where in its row a match is, as in "Output, line 212". */
export const partLabel = ({ part, line }: Pick<Match, "part" | "line">): string | null =>
  part && line ? `${part}, line ${line}` : part;

/** Opens a match's row with the text highlighted. A session's own title or id is in no row. */
export const matchHref = ({ sessionId, spanId }: Pick<Match, "sessionId" | "spanId">, text: string): string =>
  sessionHref(sessionId, spanId, spanId === null ? undefined : text);
