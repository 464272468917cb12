import type { Finder } from "./ranges";
import { looksRandom } from "./shapes";

/** Each shape begins with a prefix that its provider chose so that scanners can find it. */
const SHAPES = [
  /sk-(?:ant|proj|svcacct|admin|or)-[\w-]{16,}/, // Anthropic, OpenAI, OpenRouter
  /[sr]k_(?:live|test)_\w{16,}|whsec_[\w+/=]{24,}/, // Stripe
  /gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{22,}/,
  /gl(?:pat|dt|rt|ptt|cbt|oas)-[\w-]{20,}(?:\.\w+){0,2}/, // GitLab
  /xox[abeoprs]-[\w-]{15,}|xapp-\d-[\w-]{15,}/, // Slack
  /(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}(?![A-Za-z0-9])/, // AWS
  /AIza[\w-]{35,}|ya29\.[\w-]{20,}(?:\.[\w-]+)?|GOCSPX-[\w-]{20,}/, // Google
  /npm_[A-Za-z0-9]{36,}|pypi-AgE[\w-]{40,}|rubygems_[a-f0-9]{48}|dckr_pat_[\w-]{20,}/,
  /hf_[A-Za-z0-9]{30,}|gsk_[A-Za-z0-9]{40,}|xai-[A-Za-z0-9]{40,}|pplx-[A-Za-z0-9]{40,}|r8_[A-Za-z0-9]{36,}/,
  /SG\.[\w-]{16,64}\.[\w-]{16,}/, // SendGrid
  /shp(?:at|ca|pa|ss)_[a-fA-F0-9]{32}|sq0(?:atp|csp)-[\w-]{22,}/, // Shopify, Square
  /do[opr]_v1_[a-f0-9]{64}|dapi[a-f0-9]{32}|hv[sb]\.[\w-]{24,}/, // DigitalOcean, Databricks, Vault
  /sbp_[a-f0-9]{40}|sb_secret_[\w-]{20,}|lin_api_\w{32,}|ntn_[A-Za-z0-9]{40,}/, // Supabase, Linear, Notion
  /sntry[su]_[\w+/=]{40,}|gl(?:sa|c)_[\w+/=]{32,}|ATATT3[\w=-]{40,}|PMAK-[a-f0-9-]{40,}/, // Sentry, Grafana, Atlassian, Postman
  /tskey-[\w-]{20,}|AGE-SECRET-KEY-1[A-Z0-9]{50,}/,
  /hsk_[a-f0-9]{64}/, // Hookscope
  /eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/, // JSON Web Token
];
const KEY = new RegExp(SHAPES.map((shape) => shape.source).join("|"), "y");
/** Too short a prefix to be proof: CSS classes and branch names begin the same way. */
const BARE_KEY = /sk-[\w-]{20,}/y;

/** The shortest shape's length. */
const MIN_LENGTH = 20;
const KEY_CHARACTERS = Uint8Array.from({ length: 128 }, (_, code) => Number(/[\w.-]/.test(String.fromCharCode(code))));
const isKeyCharacter = (code: number) => code < 128 && KEY_CHARACTERS[code] === 1;

/** The first three characters of each shape. Those of a UUID or a hash hardly ever make one. */
const PREFIX =
  /sk[-_]|rk_|whs|gh[pousr]|git|gl[pdrcos]|xox|xa[pi]|A[KSBCITG][ICzAE]|ya2|GOC|npm|ntn|pyp|ppl|rub|r8_|dck|do[opr]|dap|hf_|hv[sb]|hsk|gsk|SG\.|shp|sq0|sb[p_]|snt|lin|PMA|tsk|eyJ/g;
/** Where a key can begin: not inside a word, unless that is the tail of `\n`, `%3D` or a colour code. */
const CAN_BEGIN = /(?<![A-Za-z0-9])|(?<=\\[nrt]|%[0-9A-F]{2}|\[[\d;]{0,12}m)/y;
/** A failed shape can read to the end of its run, so a run gets this many tries. */
const MAX_TRIES = 16;

function findInRun(text: string, start: number, end: number): readonly [number, number] | null {
  const run = text.slice(start, end);
  PREFIX.lastIndex = 0;
  for (let tries = 0; tries < MAX_TRIES && PREFIX.test(run); ) {
    const at = start + PREFIX.lastIndex - 3;
    PREFIX.lastIndex -= 2;
    CAN_BEGIN.lastIndex = KEY.lastIndex = BARE_KEY.lastIndex = at;
    if (!CAN_BEGIN.test(text)) continue;
    tries++;
    if (KEY.test(text)) return [at, KEY.lastIndex];
    if (looksRandom(BARE_KEY.exec(text)?.[0] ?? "")) return [at, BARE_KEY.lastIndex];
  }
  return null;
}

/**
 * Keys are long unbroken runs, which ordinary text has few of. Testing each window from its far end
 * skips most characters, and is several times faster than one expression over the whole text.
 */
export const findProviderKeys: Finder = (text, found) => {
  let start = 0;
  while (start + MIN_LENGTH <= text.length) {
    let probe = start + MIN_LENGTH - 1;
    while (probe >= start && isKeyCharacter(text.charCodeAt(probe))) probe--;
    if (probe >= start) {
      start = probe + 1;
      continue;
    }
    let end = start + MIN_LENGTH;
    while (end < text.length && isKeyCharacter(text.charCodeAt(end))) end++;
    const key = findInRun(text, start, end);
    // Whatever else is in the run goes too: it may be a second key, or the rest of a longer format.
    if (key) found.push([key[0], Math.max(key[1], text[end - 1] === "." ? end - 1 : end)]);
    start = Math.max(end, key?.[1] ?? 0);
  }
};
