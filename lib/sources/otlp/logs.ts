import { hash } from "node:crypto";
import { promptSessionId } from "@/lib/model/prompt-session";
import type { JsonObject, RecordLine } from "@/lib/model/record";
import { objectOf, objectsOf, textOf } from "../fields";

/** Claude Code's values are flat, or lists of flat ones. */
const MAX_VALUE_DEPTH = 8;
/** Each record repeats its resource's attributes, so only these few short ones are taken over. */
const RESOURCE_ATTRIBUTES = ["session.id", "service.name", "service.version", "os.type", "user.email", "team"];
const RESOURCE_VALUE_CHARS = 256;

function numberOrText(value: unknown): unknown {
  return typeof value === "string" && Number.isSafeInteger(Number(value)) && value !== "" ? Number(value) : value;
}

function plainValue(anyValue: unknown, depth: number): unknown {
  const value = objectOf(anyValue);
  if (depth > MAX_VALUE_DEPTH) return null;
  if (value.arrayValue) return objectsOf(objectOf(value.arrayValue).values).map((item) => plainValue(item, depth + 1));
  if (value.kvlistValue) return attributesOf(objectOf(value.kvlistValue).values, depth + 1);
  // JSON may spell a 64-bit integer as a number or as a string.
  const scalar =
    value.stringValue ?? value.boolValue ?? numberOrText(value.intValue) ?? value.doubleValue ?? value.bytesValue;
  return typeof scalar === "object" ? null : (scalar ?? null);
}

function attributesOf(pairs: unknown, depth = 0): JsonObject {
  return Object.fromEntries(objectsOf(pairs).map(({ key, value }) => [textOf(key) ?? "", plainValue(value, depth)]));
}

function timeOf(log: JsonObject, attributes: JsonObject): string {
  const nanos = [log.timeUnixNano, log.observedTimeUnixNano].find((time) =>
    /^[1-9]\d{6,19}$/.test(textOf(time) ?? JSON.stringify(time ?? "")),
  );
  const ms =
    nanos === undefined ? Date.parse(textOf(attributes["event.timestamp"]) ?? "") : Number(String(nanos).slice(0, -6));
  return Number.isNaN(ms) ? "" : new Date(ms).toISOString();
}

function recordOf(log: JsonObject, shared: [string, string][]): RecordLine {
  const payload = Object.fromEntries([...shared, ...Object.entries(attributesOf(log.attributes))]);
  payload["event.name"] ??= textOf(log.eventName) ?? textOf(objectOf(log.body).stringValue) ?? null;
  const at = timeOf(log, payload);
  // The same in JSON and protobuf, and on a retry.
  const id = `o${hash("sha1", JSON.stringify([at, payload]), "base64url")}`;
  // With OTEL_LOG_TOOL_DETAILS on, this can quote the server's address or command.
  if (textOf(payload["event.name"])?.endsWith("mcp_server_connection")) delete payload.error;
  const promptId = textOf(payload["prompt.id"]);
  if (promptId) payload["session.id"] ??= promptSessionId(promptId);
  return { id, at, source: "otlp", payload };
}

/** One record for each log record of an export request, in OTLP's JSON form. They still need checking. */
export function* logRecordsOf(request: JsonObject): Generator<RecordLine> {
  for (const { resource, scopeLogs } of objectsOf(request.resourceLogs)) {
    const attributes = attributesOf(objectOf(resource).attributes);
    const shared = RESOURCE_ATTRIBUTES.flatMap((name): [string, string][] => {
      const value = textOf(attributes[name]);
      return value ? [[name, value.slice(0, RESOURCE_VALUE_CHARS)]] : [];
    });
    for (const scope of objectsOf(scopeLogs))
      for (const log of objectsOf(scope.logRecords)) yield recordOf(log, shared);
  }
}

export const namesSession = ({ payload }: RecordLine): boolean => payload["session.id"] !== undefined;

export const inSession = (log: RecordLine, sessionId: string): RecordLine => ({
  ...log,
  payload: { ...log.payload, "session.id": sessionId },
});

/** The name under which a service token's records are filed. */
export const reportedNameOf = ({ payload }: RecordLine): string | undefined => textOf(payload["user.email"]);
