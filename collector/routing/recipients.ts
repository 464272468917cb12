import { hash } from "node:crypto";
import { existsSync } from "node:fs";
import { fingerprintOfTokenHash } from "@/lib/common/token-fingerprint";
import type { Connection, Destination } from "../destination";
import { shortHash } from "../identity";
import { sessionsDir } from "../paths";
import type { Policy } from "../policy";

/** The id of the home's own server, on whichever port it runs. */
export const LOCAL = "local";
/** Up to 0.2.0 there was one outbox for any team, under this id. */
const ANY_TEAM = "team";

/** Whom records were made for: a team's server and a token, which itself is not kept. */
export interface Recipient {
  url: string;
  tokenFingerprint: string;
  /** Known once the server has answered. */
  person?: string;
}

const fingerprintOf = ({ token }: Connection) => fingerprintOfTokenHash(hash("sha256", token));

/** A saved answer that does not list this token was given to an earlier one. */
export const isAbout = (policy: Policy | undefined, connection: Connection): policy is Required<Policy> =>
  policy?.tokenFingerprints?.includes(fingerprintOf(connection)) === true;

export function describeRecipient(connection: Connection, policy: Policy | undefined): Recipient {
  const recipient = { url: connection.url, tokenFingerprint: fingerprintOf(connection) };
  return isAbout(policy, connection) ? { ...recipient, person: policy.person } : recipient;
}

/** Where 0.2.0 kept the sessions that it followed for a team. */
export const earlierSessionsDir = (url: string) => sessionsDir(shortHash(url));

export function idOfRecipient(connection: Connection, known: Record<string, Recipient>): string {
  const fingerprint = fingerprintOf(connection);
  const found = Object.entries(known).find(
    ([, { url, tokenFingerprint }]) => url === connection.url && tokenFingerprint === fingerprint,
  );
  if (found) return found[0];
  const inheritsOutbox = !known[ANY_TEAM] && existsSync(earlierSessionsDir(connection.url));
  return inheritsOutbox ? ANY_TEAM : shortHash(`${connection.url} ${fingerprint}`);
}

/**
 * The recipients whose records a destination may have: its own, which comes first, and those whose tokens its server
 * lists as the same person's. Only the server that made a token can list it, at whatever address it now answers.
 */
export function recipientsServedBy(
  { kind, connection }: Destination,
  known: Record<string, Recipient>,
  policy: Policy | undefined,
): string[] {
  if (kind === "local") return [LOCAL];
  if (!connection) return [];
  const listed = new Set(isAbout(policy, connection) ? policy.tokenFingerprints : []);
  const earlier = Object.entries(known).flatMap(([id, { tokenFingerprint }]) =>
    listed.has(tokenFingerprint) ? id : [],
  );
  return [...new Set([idOfRecipient(connection, known), ...earlier])];
}

export function nameOfRecipient(id: string, known: Record<string, Recipient>): string {
  const recipient = known[id];
  if (!recipient) return id === LOCAL ? "the local server" : "a team's server that this machine used earlier";
  return `${recipient.person ?? "the holder of an earlier token"} at ${recipient.url}`;
}
