/**
 * What a name says about its value. `password`: any literal is a secret. `token`: one that is not a plain word.
 * `key`: only one that looks random and is no hash or UUID, since most keys index something. `pin`: only a number.
 */
export type Secrecy = "password" | "token" | "key" | "pin" | "authorization" | "cookie";

/** One of these ends every secret-looking name, but for a suffix such as `_PROD`. */
export const SECRET_WORD =
  "key|token|secret(?:string)?|pass(?:word|wd|phrase|code)?|pwd|[_td]pw|psk|pin|credentials?|auth(?:orization)?|cookie|salt";

const BY_ENDING: [RegExp, Secrecy | null][] = [
  [/(?:^|_)(?:public|publishable|cache|primary|foreign|sort|partition|idempotency|object|storage)_?key$/, null],
  [/(?:^|_)(?:page|next|continuation|pagination|cancel|cancellation|sync)_?token$/, null],
  [/(?:^|_)(?:by|first|second|render|multi|single|one|proxy|fastcgi|uwsgi|grpc)_?pass$|compass$/, null],
  [/authorization$/, "authorization"],
  [/^(?:set_)?cookie$/, "cookie"],
  [/(?:^|_)pin$/, "pin"],
  [/(?:store|key|db|pg|require|user|admin|root|ssh|smtp|mysql)pass$|(?:_|root|bind)pw$|masterauth$/, "password"],
  [
    /(?:password|passwd|passphrase|passcode|pwd|secret(?:_string)?|[a-z]_pass|(?:secret|private|secret_access)_?key(?:_base)?)$/,
    "password",
  ],
  [
    /(?:api|access|account|app|auth|admin|aes|client|consumer|deploy|encryption|hmac|jwt|license|master|service|shared|signing|subscription)_?key$/,
    "token",
  ],
  [/(?:token|credentials?|(?:^|_)(?:auth|pass|psk|salt))$/, "token"],
  [/(?:^|_)key$/, "key"],
];
const VARIANT =
  /(?:_?\d+|_(?:confirm|confirmation|prod|production|dev|staging|test|live|local|old|new|b64|base64|value|data|ro|rw|v\d))+$/;
/** In `SECRET_NAME` and `TOKEN_URL` the secret is only the subject. */
const ABOUT_A_SECRET =
  /_(?:id|ids|name|names|url|uri|path|file|dir|type|kind|header|prefix|field|label|arn|ref|env|var|count|length|size|limit|budget|ttl|seconds|ms|days|timeout|enabled|required|mode|method|provider|algorithm|pattern|regex|error|hint|hash|endpoint|host|port|user|username|domain|sock|rounds|version)$/;

export const isEnvironmentName = (name: string) => !/[a-z]/.test(name);

function classify(name: string): Secrecy | null {
  const words = name
    .replace(/([a-z])([A-Z])/g, "$1_$2")
    .replace(/[^A-Za-z0-9]+/g, "_")
    .toLowerCase()
    .replace(VARIANT, "");
  const ending = BY_ENDING.find(([pattern]) => pattern.test(words));
  if (ending || !isEnvironmentName(name)) return ending?.[1] ?? null;
  return /(?:^|_)(?:password|secret|token|api_?key)_/.test(words) && !ABOUT_A_SECRET.test(words) ? "token" : null;
}

export const MAX_NAME_LENGTH = 80;
const MAX_REMEMBERED = 5000;
const remembered = new Map<string, Secrecy | null>();

/** The same few hundred names make up nearly every record, so answers are remembered. */
export function secrecyOf(name: string): Secrecy | null {
  if (name.length > MAX_NAME_LENGTH) return null;
  let secrecy = remembered.get(name);
  if (secrecy === undefined) {
    if (remembered.size >= MAX_REMEMBERED) remembered.clear();
    secrecy = classify(name);
    // A slice would keep the whole text that it was cut from alive.
    remembered.set([...name].join(""), secrecy);
  }
  return secrecy;
}
