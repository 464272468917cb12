import { unescape as percentDecode } from "node:querystring";
import { COLLECTOR_HEADER, USER_HEADER } from "@/lib/model/collector-headers";
import { MAX_ID_LENGTH } from "@/lib/model/limits";
import type { Db } from "@/lib/server/db";
import { ApiError, forbidden } from "@/lib/server/http/api-error";
import { reportedSender } from "./people/people";
import { browserViewer } from "./sign-in/browser-viewer";
import { findTokenHolder, type TokenHolder } from "./tokens/tokens";
import type { Sender, Viewer } from "./viewer";

/**
 * - `public`: anyone.
 * - `ingest`: an ingest token.
 * - `download`: the same, but it names no sender, so a service token's request adds no person.
 * - `read`: a browser session or a read token. Content still goes through `mayRead`.
 * - `self`: a browser session, for changes to what is one's own.
 * - `owner`: an owner's browser session, or for GET their read token.
 *
 * The server's own token passes every rule.
 */
export type Access = "public" | "ingest" | "download" | "read" | "self" | "owner";

interface Ingesting {
  sender: Sender;
  tokenId: string;
}

export type Caller<A extends Access> = A extends "public" | "download"
  ? object
  : A extends "ingest"
    ? Ingesting
    : { viewer: Viewer };

type Identity = TokenHolder | { scope: "browser"; viewer: Viewer };

function unauthorized(message: string): ApiError {
  return new ApiError(401, "unauthorized", message, { "www-authenticate": "Bearer" });
}

async function identify(db: Db, request: Request): Promise<Identity> {
  const authorization = request.headers.get("authorization");
  if (authorization !== null) {
    const token = /^Bearer +(\S+)$/i.exec(authorization)?.[1];
    const holder = token ? await findTokenHolder(db, token) : null;
    if (!holder) throw unauthorized("The token is unknown or revoked, or its person is suspended.");
    return holder;
  }
  const viewer = await browserViewer(db, request.headers);
  if (viewer) return { scope: "browser", viewer };
  throw unauthorized("Sign in, or send a token as `Authorization: Bearer TOKEN`.");
}

async function asSender(db: Db, identity: TokenHolder, headers: Headers): Promise<Ingesting> {
  const collectorId = headers.get(COLLECTOR_HEADER)?.slice(0, MAX_ID_LENGTH) || null;
  const sender = identity.viewer
    ? { personId: identity.viewer.personId, collectorId, selfReported: false }
    : await reportedSender(db, percentDecode(headers.get(USER_HEADER) ?? "") || identity.tokenName, collectorId);
  return { sender, tokenId: identity.tokenId };
}

function asViewer({ scope, viewer }: Identity, access: Access, method: string): Viewer {
  if (!viewer || scope === "ingest") throw forbidden("An ingest token can only send events.");
  if (access === "owner" && viewer.role !== "owner") throw forbidden("Only an owner can do this.");
  const onlyReads = access === "read" || (access === "owner" && method === "GET");
  if (scope === "read" && !onlyReads) throw forbidden("A read token can only read.");
  return viewer;
}

/** Throws 401 or 403 unless the request passes the rule. */
export async function authorize<A extends Access>(db: Db, request: Request, access: A): Promise<Caller<A>> {
  if (access === "public") return {} as Caller<A>;
  const identity = await identify(db, request);
  if (access !== "ingest" && access !== "download") {
    return { viewer: asViewer(identity, access, request.method) } as Caller<A>;
  }
  if (identity.scope !== "ingest" && identity.scope !== "admin") throw forbidden("This needs an ingest token.");
  return (access === "ingest" ? await asSender(db, identity, request.headers) : {}) as Caller<A>;
}
