import { GET as followLink } from "@/app/api/auth/link/route";
import type { Queryable } from "@/lib/server/db";
import { call } from "@/lib/server/http/testing/call";
import { createLink } from "../sign-in/links";

/** The headers that a browser would send after this answer. */
export function cookiesOf(response: Response): { cookie: string } {
  return {
    cookie: response.headers
      .getSetCookie()
      .map((line) => line.split(";")[0])
      .join("; "),
  };
}

export async function signedIn(db: Queryable, personId: string): Promise<{ cookie: string }> {
  const { path } = await createLink(db, "sign-in", personId);
  return cookiesOf(await call(followLink, { path }));
}
