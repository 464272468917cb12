import type { Statement } from "@/lib/model/fact";
import type { JsonObject } from "@/lib/model/record";
import { asSummary } from "../excerpt";
import { contentText, objectOf } from "../fields";
import { kindOf } from "./row-kinds";

/** The field that best describes a row, in order of preference. */
const SUBJECTS = ["summary", "title", "message", "content", "text", "description", "reason", "name", "path", "url"];

/** For a row that no adapter reads. */
export function plainRow(row: JsonObject): Statement[] {
  const { name, treatment } = kindOf(row);
  if (treatment === "read") return [];
  if (treatment !== "notice" && treatment !== "unknown") return [{ kind: "row", name }];
  const fields = { ...row, ...objectOf(row.attachment) };
  const subject = SUBJECTS.map((field) => contentText(fields[field])).find(Boolean);
  return [{ kind: "row", name, shown: true, text: asSummary(subject) }];
}
