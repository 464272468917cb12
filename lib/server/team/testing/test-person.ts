import type { Role } from "@/lib/model/api/accounts";
import type { Queryable } from "@/lib/server/db";
import { ensurePerson } from "../people/people";
import { createToken } from "../tokens/tokens";
import type { Sender } from "../viewer";

/** A person at example.com, in every form that a test needs. */
export async function testPerson(db: Queryable, handle: string, role: Role = "member") {
  const { added: _, ...viewer } = await ensurePerson(db, { email: `${handle}@example.com`, name: handle, role });
  const tokenFor = async (scope: "ingest" | "read" | "admin") =>
    (await createToken(db, { personId: viewer.personId, scope, name: "Test" })).token;
  const sender: Sender = { personId: viewer.personId, collectorId: null, selfReported: false };
  return {
    viewer,
    sender,
    ingestToken: await tokenFor("ingest"),
    readToken: await tokenFor("read"),
    /** Can do all that the person's role allows. */
    adminToken: await tokenFor("admin"),
  };
}
