// Figures in messages and terminals. Pages abbreviate theirs, with lib/display/format.

/** 12,400 */
export const digits = (count: number): string => count.toLocaleString("en-US");

/** "1 session", "12,400 sessions" */
export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${digits(count)} ${count === 1 ? one : many}`;

/** $1,204.50, or $1.1396 where more digits are asked for. */
export const dollars = (usd: number, maximumFractionDigits = 2): string =>
  usd.toLocaleString("en-US", { style: "currency", currency: "USD", maximumFractionDigits });

/** Recorded text could otherwise send escape codes to the terminal. */
export const printable = (text: string) => text.replace(/\p{Cc}|\p{Bidi_Control}/gu, "\uFFFD");

/** JSON escapes only the first 32 control characters, and terminals obey these too. */
export const escapeControls = (json: string) =>
  json.replace(/[\x7f-\x9f]/g, (control) => `\\u00${control.charCodeAt(0).toString(16)}`);
