import { expect, test } from "vitest";
import { createRedactor } from "@/lib/redact";
import { createSanitizer } from "./sanitize";

const redactor = createRedactor(["CUST-[0-9]{8}"]);
const record = (context) => ({
  id: "1",
  at: "2027-01-01T00:00:00Z",
  context,
  payload: { session_id: "s", hook_event_name: "Stop" },
});

test.each([true, false])("a pattern masks the names that the collector adds, with content kept: %s", (keepsContent) => {
  const line = record({ machine: "laptop", repo: "acme/CUST-12345678", branch: "fix/CUST-87654321" });
  expect(createSanitizer({ keepsContent, redactor })(line).context).toEqual({
    machine: "laptop",
    repo: "acme/[REDACTED]",
    branch: "fix/[REDACTED]",
  });
});

test.each([undefined, { branch: "main" }])("a record with nothing to mask is given back as it is", (context) => {
  const line = record(context);
  expect(createSanitizer({ keepsContent: true, redactor })(line)).toBe(line);
});
