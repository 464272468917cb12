import type { Db } from "@/lib/server/db";
import { databaseUnavailable } from "@/lib/server/http/api-error";
import { findViewer } from "../people/people";
import type { Viewer } from "../viewer";
import { getAuth } from "./better-auth";

/** The person signed in by this request's cookie. Read afresh each time, so a new role or a suspension holds at once. */
export async function browserViewer(db: Db, headers: Headers): Promise<Viewer | null> {
  if (!headers.has("cookie")) return null;
  const auth = await getAuth(db);
  const signedIn = await auth.api.getSession({ headers }).catch(() => {
    // A bad cookie gives null. better-auth throws only when its query fails, and hides the cause.
    throw databaseUnavailable();
  });
  return signedIn && findViewer(db, signedIn.user.id);
}
