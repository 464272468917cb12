import type { ApiError } from "./api-error";
import { newNonce, pageHeaders } from "./page-headers";

const escapeHtml = (text: string) => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

/** The colours of app/globals.css, whose built file this page cannot name. */
const STYLE = `
  :root { color-scheme: light dark; background: light-dark(#f7f8fa, #0e1014); color: light-dark(#1a1d23, #e6e8ec) }
  body { margin: 0; padding: 14vh 12px 0; font: 13px/20px ui-sans-serif, system-ui, sans-serif }
  main { max-width: 340px; margin: auto; padding: 20px; border-radius: 6px;
    background: light-dark(#ffffff, #171a20); border: 1px solid light-dark(#e2e5ea, #2a2f38) }
  h1 { margin: 0; font-size: 18px; line-height: 26px; font-weight: 600 }
  p { margin: 12px 0 0 }
  p + p { color: light-dark(#59616d, #9aa3b0) }`;

/** Asks first: a reload while the server is down would end on the browser's own error page, for good. */
const RELOAD_WHEN_BACK = `
  (function look() {
    setTimeout(() => fetch("/api/health").then((answer) => answer.json())
      .then((health) => "pending" in health ? location.reload() : look(), look), 3000);
  })()`;

const OUTAGE_NOTE = "This page loads by itself when the database is back. Collectors keep their events meanwhile.";

/** Needs neither the database nor Next's rendering. */
export function errorPage({ status, message, headers }: ApiError): Response {
  const nonce = newNonce();
  const isOutage = status === 503;
  const title = isOutage ? "Hookscope is unavailable" : "This page could not be shown";
  const outage = `<p>${OUTAGE_NOTE}</p><script nonce="${nonce}">${RELOAD_WHEN_BACK}</script>`;
  const html = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="/icon.svg">
<title>${title}</title>
<style>${STYLE}</style>
<main><h1>${title}</h1><p>${escapeHtml(message)}</p>${isOutage ? outage : ""}</main>
</html>`;
  return new Response(html, {
    status,
    headers: {
      ...headers,
      ...pageHeaders(nonce),
      "content-type": "text/html; charset=utf-8",
      "cache-control": "no-store",
    },
  });
}
