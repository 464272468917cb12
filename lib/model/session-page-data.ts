import type { Sharing } from "./api/accounts";
import type { SessionDetail } from "./api/sessions";
import type { TimelineChanges } from "./api/timeline";

/** What a session's page brings with it, so that its first screen waits for no script and no request. */
export interface SessionPageData {
  session: SessionDetail;
  sharing: Sharing;
  isOwner: boolean;
  /** The first spans, for a viewer who may read them. */
  timeline?: TimelineChanges;
}
