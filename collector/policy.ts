import { attempt } from "@/lib/common/errors";
import type { CollectorPolicy, SenderIdentity } from "@/lib/model/api/collector";
import { isJsonObject } from "@/lib/model/record";
import { readJson, writeJson } from "./files";
import { policyFile } from "./paths";

/** A server of 0.2.0 does not say whose the token is. */
export type Policy = Omit<CollectorPolicy, keyof SenderIdentity> & Partial<SenderIdentity>;

/** Holds the server's answer when a full disk keeps it out of the file. */
let unsaved: Policy | undefined;

/** Checked by hand, because the schema library would take a fifth of the uploader's memory. */
export function isPolicy(value: unknown): value is Policy {
  return isJsonObject(value) && typeof value.capture === "string" && Array.isArray(value.patterns);
}

export function readPolicy(): Policy | undefined {
  const saved = unsaved ?? readJson<unknown>(policyFile());
  return isPolicy(saved) ? saved : undefined;
}

export function savePolicy(policy: Policy): void {
  const isNews = unsaved || JSON.stringify(attempt(readPolicy)) !== JSON.stringify(policy);
  if (!isNews) return;
  unsaved = policy;
  attempt(() => {
    writeJson(policyFile(), policy);
    unsaved = undefined;
  });
}
