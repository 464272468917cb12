import { hash } from "node:crypto";
import { version } from "@/package.json";

/** Equal for two redactors only if they mask the same. It is a hash, as a pattern can spell out a secret. */
export const fingerprintOf = (extraPatterns: string[]): string =>
  hash("sha256", JSON.stringify([version, extraPatterns]), "base64url");
