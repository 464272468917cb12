import type { Role } from "@/lib/model/api/accounts";

/** Who is reading. */
export interface Viewer {
  personId: string;
  email: string;
  name: string;
  role: Role;
}

/** Who is writing. It comes from the token, never from a payload. */
export interface Sender {
  personId: string;
  collectorId: string | null;
  /** Sent with a shared service token, under a name that nobody has checked. */
  selfReported: boolean;
}
