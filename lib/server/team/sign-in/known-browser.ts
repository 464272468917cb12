import { parseCookies } from "better-auth/cookies";
import { publicUrl } from "@/lib/server/http/site";
import { hashSecret } from "../secrets";

/**
 * A browser that has given a person's password keeps a proof of that, and its attempts are counted apart. A stranger's
 * wrong guesses then cannot lock the person out. The proof signs nobody in, and a new password voids it.
 */
const COOKIE = "hookscope-known-browser";
const YEAR_SECONDS = 365 * 24 * 60 * 60;

const proofOf = (passwordHash: string): string => hashSecret(`known browser ${passwordHash}`);

export function rememberBrowser(response: Response, passwordHash: string): Response {
  const secure = publicUrl()?.protocol === "https:" ? "; Secure" : "";
  const attributes = `Max-Age=${YEAR_SECONDS}; Path=/api/auth/password; HttpOnly; SameSite=Strict${secure}`;
  response.headers.append("set-cookie", `${COOKIE}=${proofOf(passwordHash)}; ${attributes}`);
  return response;
}

export function isKnownBrowser(request: Request, passwordHash: string | null): boolean {
  const given = parseCookies(request.headers.get("cookie") ?? "").get(COOKIE) ?? "";
  // Hashed again, so that the time a comparison takes tells nothing.
  return passwordHash !== null && hashSecret(given) === hashSecret(proofOf(passwordHash));
}
