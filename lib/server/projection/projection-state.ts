import type { Totals } from "@/lib/derive/session/forks";
import type { SessionOrigin } from "@/lib/derive/session/origin";

/** What the projector remembers of a session between runs, in `sessions.projection_state`. */
export interface ProjectionState {
  origin: SessionOrigin;
  totals: (Totals & { recordId: string })[];
  /** The sessions that hold some of the same rows. */
  relatedIds: string[];
  /** Of all that every segment depends on. */
  inputsDigest: string;
  /** Of all that the `ForkCopies` of a related session depend on. */
  forkDigest: string;
}
