import protobuf from "protobufjs/minimal.js";
import type { ErrorBody } from "@/lib/model/api/error";

export const PROTOBUF = "application/x-protobuf";
/** Field 2 of google.rpc.Status, length-delimited. OTLP makes no use of its code. */
const MESSAGE_TAG = (2 << 3) | 2;

export const mediaTypeOf = (request: Request): string =>
  request.headers.get("content-type")?.split(";")[0]?.trim().toLowerCase() ?? "";

export const isOtlp = (request: Request): boolean => new URL(request.url).pathname.startsWith("/v1/");

/** OTLP answers every failure with a Status message, in the encoding of the request. */
export function otlpStatus(request: Request, { error }: ErrorBody, init: ResponseInit): Response {
  if (mediaTypeOf(request) !== PROTOBUF) return Response.json({ message: error.message, error }, init);
  const status = protobuf.Writer.create().uint32(MESSAGE_TAG).string(error.message).finish();
  const response = new Response(new Uint8Array(status), init);
  response.headers.set("content-type", PROTOBUF);
  return response;
}
