import { hash, randomBytes } from "node:crypto";

export function newSecret(): string {
  return randomBytes(32).toString("hex");
}

/** A random 256-bit secret cannot be guessed, so it needs no salt or slow hash. */
export function hashSecret(secret: string): string {
  return hash("sha256", secret);
}
