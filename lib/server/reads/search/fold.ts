import stripAnsi from "strip-ansi";
import { storableText } from "@/lib/common/storable";

const PLAIN = /^[ -~]*$/;

/**
 * The form in which texts are compared: one case, one Unicode form, no colour codes, and one space for any run of white space.
 * Postgres folds case by the database's locale, so it is done here, for the index and the query alike.
 */
export function fold(text: string): string {
  const spaced = stripAnsi(text).replace(/\s{2,}|[^\S ]/g, " ");
  if (PLAIN.test(spaced)) return spaced.toLowerCase();
  return (
    storableText(spaced)
      // The way round through upper case joins ß with ss, and ı with i.
      .toLowerCase()
      .toUpperCase()
      .toLowerCase()
      .replaceAll("ς", "σ")
      .replaceAll("i\u0307", "i")
      .normalize()
  );
}
