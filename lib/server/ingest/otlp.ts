import { groupBy } from "@/lib/common/lists";
import { NO_SESSION_ID_ADVICE } from "@/lib/model/prompt-session";
import { isJsonObject, type JsonObject, type RecordLine } from "@/lib/model/record";
import type { Db } from "@/lib/server/db";
import { ApiError, badRequest, readBody } from "@/lib/server/http";
import { mediaTypeOf, PROTOBUF } from "@/lib/server/http/otlp-status";
import { log } from "@/lib/server/log";
import { reportedSender, type Sender } from "@/lib/server/team";
import { logRecordsOf, namesSession, reportedNameOf } from "@/lib/sources/otlp/logs";
import { ingestRecords } from ".";
import { refuseLongBatch, withoutBom } from "./ndjson";
import { decodeProtobuf, encodeAnswer, type OtlpRequest } from "./otlp-protobuf";

export const OTLP_TYPES = ["application/json", PROTOBUF];

const NO_IDS = `Logs with neither a session.id nor a prompt.id were not stored. ${NO_SESSION_ID_ADVICE}`;

const isExport = (value: unknown): value is JsonObject =>
  isJsonObject(value) && Array.isArray(value.resourceLogs ?? value.resourceMetrics ?? []);

async function readExport(request: Request, type: string, name: OtlpRequest): Promise<JsonObject> {
  if (!OTLP_TYPES.includes(type))
    throw new ApiError(415, "unsupported_type", `Content-Type must be ${OTLP_TYPES.join(" or ")}.`);
  const body = await readBody(request);
  try {
    const decoded = type === PROTOBUF ? decodeProtobuf(name, body) : JSON.parse(withoutBom(body).toString());
    if (isExport(decoded)) return decoded;
  } catch {
    // Answered below, without the decoder's message, which can quote the body.
  }
  throw badRequest(`The body is not an OTLP export request in ${type}.`);
}

/** OTLP answers in the encoding of the request. */
export async function answerExport(
  request: Request,
  name: OtlpRequest,
  accept: (exported: JsonObject) => Promise<object>,
): Promise<Response> {
  const type = mediaTypeOf(request);
  const answer = await accept(await readExport(request, type, name));
  if (type !== PROTOBUF) return Response.json(answer);
  return new Response(encodeAnswer(answer), { headers: { "content-type": type } });
}

/** One odd record costs no other: it is counted in `partialSuccess`, which tells the exporter not to retry. */
export async function ingestLogs(db: Db, sender: Sender, exported: JsonObject): Promise<object> {
  const records: RecordLine[] = [];
  for (const record of logRecordsOf(exported)) refuseLongBatch(records.push(record));
  const rejected = [];
  for (const [name, own] of groupBy(records, (record) => (sender.selfReported && reportedNameOf(record)) || "")) {
    const from = name ? await reportedSender(db, name, sender.collectorId) : sender;
    rejected.push(...(await ingestRecords(db, from, own)).rejected);
  }
  if (rejected.length === 0) return {};
  const isNamed = records.every(namesSession);
  if (!isNamed) log.warn(NO_IDS);
  const errorMessage = isNamed ? rejected[0]?.reason : NO_IDS;
  return { partialSuccess: { rejectedLogRecords: String(rejected.length), errorMessage } };
}
