import { readFileSync } from "node:fs";
import { packagePath } from "@/lib/server/package-root";

const page = readFileSync(packagePath("docs", "sql.md"), "utf8");
const statements = [...page.matchAll(/```sql\n(.*?)```/gs)].map(([, statement]) => statement);
const codeIn = (text) => [...text.matchAll(/`(\w+)`/g)].map(([, name]) => name);
const linesWith = (start) =>
  page
    .split("\n")
    .filter((line) => line.startsWith(start))
    .join("\n");

/** What docs/sql.md tells people to run, and the columns that it promises. */
export const manual = {
  queries: statements.filter((statement) => !statement.includes("GRANT")),
  grant: statements.find((statement) => statement.includes("GRANT")),
  columnsOf: (view) => codeIn(linesWith(`| \`${view}\``) + linesWith("Every view")),
};
