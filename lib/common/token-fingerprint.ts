import { hash } from "node:crypto";

/** Names a token by the SHA-256 that a server keeps of it, and gives away neither. */
export const fingerprintOfTokenHash = (sha256: string) => hash("sha256", sha256).slice(0, 24);
