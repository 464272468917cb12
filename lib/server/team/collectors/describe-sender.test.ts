import { expect, test } from "vitest";
import { POST as heartbeat } from "@/app/api/v1/collector/route";
import { fingerprintOfTokenHash } from "@/lib/common/token-fingerprint";
import { USER_HEADER } from "@/lib/model/collector-headers";
import { sql } from "@/lib/server/db";
import { call } from "@/lib/server/http/testing/call";
import { testDb } from "@/lib/server/testing";
import { hashSecret } from "../secrets";
import { testPerson } from "../testing/test-person";
import { createToken } from "../tokens/tokens";

const fingerprintsOf = (...tokens) => tokens.map((token) => fingerprintOfTokenHash(hashSecret(token))).sort();

async function answerTo(token) {
  const json = { version: "1", backlog: 0, dropped: 0, setAside: 0 };
  const response = await call(heartbeat, {
    method: "POST",
    token,
    json,
    headers: { [USER_HEADER]: "ada@example.com" },
  });
  const { person, tokenFingerprints } = await response.json();
  return [person, tokenFingerprints.sort()];
}

test("a heartbeat names its person's tokens, revoked ones too, and nobody else's", async () => {
  const db = await testDb();
  const [ada] = [await testPerson(db, "ada"), await testPerson(db, "bo")];
  const make = (personId) => createToken(db, { personId, scope: "ingest", name: "Test" });
  const [revoked, service, otherService] = [await make(ada.viewer.personId), await make(null), await make(null)];
  await db.query(sql`UPDATE tokens SET revoked_at = now() WHERE id = ${revoked.id}`);

  expect(await answerTo(ada.ingestToken)).toEqual([
    "ada@example.com",
    fingerprintsOf(ada.ingestToken, ada.adminToken, revoked.token),
  ]);
  expect(await answerTo(service.token)).toEqual([
    "ada@example.com (self-reported)",
    fingerprintsOf(service.token, otherService.token),
  ]);
});
