import { expect, test } from "vitest";
import { logRecordsOf } from "./logs";

const exported = (fields) => {
  const attributes = Object.entries(fields).map(([key, stringValue]) => ({ key, value: { stringValue } }));
  return [...logRecordsOf({ resourceLogs: [{ scopeLogs: [{ logRecords: [{ attributes }] }] }] })][0].payload;
};

test("the error of an MCP connection is dropped, since it can quote the server's address, and others are kept", () => {
  const failed = { "event.name": "mcp_server_connection", status: "failed", server_scope: "user" };
  expect(exported({ ...failed, error: "Cannot reach https://mcp.example.com/k3y" })).toEqual(failed);
  expect(exported({ "event.name": "api_error", error: "Overloaded" }).error).toBe("Overloaded");
});
