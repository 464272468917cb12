import type { Statement } from "@/lib/model/fact";
import type { JsonObject } from "@/lib/model/record";
import { asSummary } from "../excerpt";
import { contentText, nameOf, objectOf, objectsOf } from "../fields";
import { kindOf } from "./row-kinds";

/** The field that best describes a row, in order of preference. */
const SUBJECTS = ["summary", "title", "message", "content", "text", "description", "reason", "name", "path", "url"];

function failedMcpServersIn(row: JsonObject): string[] | undefined {
  const { failedMcpServers } = objectOf(row.attachment);
  if (!Array.isArray(failedMcpServers) || row.isSidechain) return undefined;
  return objectsOf(failedMcpServers).flatMap((server) => nameOf(server.name) ?? []);
}

/** For a row that no adapter reads. */
export function plainRow(row: JsonObject): Statement[] {
  const { name, treatment } = kindOf(row);
  if (treatment === "read") return [];
  if (treatment !== "notice" && treatment !== "unknown")
    return [{ kind: "row", name, failedMcpServers: failedMcpServersIn(row) }];
  const fields = { ...row, ...objectOf(row.attachment) };
  const subject = SUBJECTS.map((field) => contentText(fields[field])).find(Boolean);
  return [{ kind: "row", name, shown: true, text: asSummary(subject) }];
}
