import { randomBytes } from "node:crypto";
import { publicUrl } from "./site";

export const newNonce = () => randomBytes(16).toString("base64");

/** Only scripts with this request's nonce run, and a page can load from or send to no other host. */
export function contentSecurityPolicy(nonce: string): string {
  // React's development build rebuilds server stack traces with eval.
  const development = process.env.NODE_ENV === "development" ? " 'unsafe-eval'" : "";
  return [
    "default-src 'self'",
    `script-src 'nonce-${nonce}' 'strict-dynamic'${development}`,
    // Charts and dialogs set inline styles.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    // The timer that keeps a hidden tab's count of waiting sessions current.
    "worker-src blob:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");
}

export function pageHeaders(nonce: string): Record<string, string> {
  return {
    "content-security-policy": contentSecurityPolicy(nonce),
    "x-content-type-options": "nosniff",
    "x-frame-options": "DENY",
    "referrer-policy": "same-origin",
    "cross-origin-opener-policy": "same-origin",
    "permissions-policy": "camera=(), microphone=(), geolocation=()",
    ...(publicUrl()?.protocol === "https:" && { "strict-transport-security": "max-age=31536000" }),
  };
}
