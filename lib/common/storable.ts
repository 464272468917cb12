/** The text as a Postgres column holds it: with U+FFFD for a NUL and for half a surrogate pair. */
export const storableText = (text: string): string => text.toWellFormed().replaceAll("\0", "\uFFFD");
