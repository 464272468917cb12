import protobuf from "protobufjs";

// The fields of opentelemetry-proto that Hookscope reads or writes, with their numbers. Text is not checked for UTF-8,
// so that half a character in one record costs no other.
const { root } = protobuf.parse(`
  edition = "2023";
  option features.utf8_validation = NONE;
  message AnyValue {
    oneof value {
      string string_value = 1; bool bool_value = 2; int64 int_value = 3; double double_value = 4;
      ArrayValue array_value = 5; KeyValueList kvlist_value = 6; bytes bytes_value = 7;
    }
  }
  message ArrayValue { repeated AnyValue values = 1; }
  message KeyValueList { repeated KeyValue values = 1; }
  message KeyValue { string key = 1; AnyValue value = 2; }
  message Resource { repeated KeyValue attributes = 1; }
  message LogRecord {
    fixed64 time_unix_nano = 1; AnyValue body = 5; repeated KeyValue attributes = 6;
    fixed64 observed_time_unix_nano = 11; string event_name = 12;
  }
  message ScopeLogs { repeated LogRecord log_records = 2; }
  message ResourceLogs { Resource resource = 1; repeated ScopeLogs scope_logs = 2; }
  message LogsRequest { repeated ResourceLogs resource_logs = 1; }
  message DataPoint { repeated KeyValue attributes = 7; }
  message Sum { repeated DataPoint data_points = 1; }
  message Metric { Sum sum = 7; }
  message ScopeMetrics { repeated Metric metrics = 2; }
  message ResourceMetrics { repeated ScopeMetrics scope_metrics = 2; }
  message MetricsRequest { repeated ResourceMetrics resource_metrics = 1; }
  message PartialSuccess { int64 rejected_log_records = 1; string error_message = 2; }
  message ExportResponse { PartialSuccess partial_success = 1; }
`);

export type OtlpRequest = "LogsRequest" | "MetricsRequest";

/** Gives the same shape as OTLP's JSON encoding. */
export function decodeProtobuf(name: OtlpRequest, body: Buffer): unknown {
  const type = root.lookupType(name);
  return type.toObject(type.decode(body), { longs: String, bytes: String });
}

export function encodeAnswer(answer: object): Uint8Array<ArrayBuffer> {
  const type = root.lookupType("ExportResponse");
  return new Uint8Array(type.encode(type.fromObject(answer)).finish());
}
