import { type NextRequest, NextResponse } from "next/server";
import { getDb, sql } from "@/lib/server/db";
import { pageErrorResponse } from "@/lib/server/http/error-response";
import { contentSecurityPolicy, newNonce, pageHeaders } from "@/lib/server/http/page-headers";
import { checkSite } from "@/lib/server/http/site";
import { authorize } from "@/lib/server/team/authorize";
import { browserViewer } from "@/lib/server/team/sign-in/browser-viewer";

/** Pages only. API routes check their own callers, and Next would cut their bodies at 10 MB here. */
export const config = { matcher: "/((?!api/|v1/|_next/static/|icon\\.svg$|favicon\\.ico$).*)" };

export async function proxy(request: NextRequest): Promise<Response> {
  const { pathname, search } = request.nextUrl;
  try {
    checkSite(request);
    const open = pathname === "/sign-in" || pathname.startsWith("/sign-in/");
    // The sign-in pages read the database as they render, where a failure could only be a bare 500.
    if (open) await getDb().query(sql`SELECT`);
    else if (request.headers.has("authorization")) await authorize(getDb(), request, "read");
    else if (!(await browserViewer(getDb(), request.headers))) {
      const signIn = new URL("/sign-in", request.url);
      if (pathname + search !== "/") signIn.searchParams.set("next", pathname + search);
      return NextResponse.redirect(signIn);
    }
  } catch (error) {
    return pageErrorResponse(error, request);
  }

  // Next reads the nonce for its own scripts from the request's policy.
  const nonce = newNonce();
  const headers = new Headers(request.headers);
  headers.set("x-nonce", nonce);
  headers.set("content-security-policy", contentSecurityPolicy(nonce));
  return NextResponse.next({ request: { headers }, headers: pageHeaders(nonce) });
}
