import { expect, test } from "vitest";
import { listEndpoints } from "./routes";

const endpoints = await listEndpoints();

test("the browser has the types of every route", async () => {
  const paths = new Set(endpoints.map(({ path }) => path).filter((path) => path.startsWith("/api/")));
  const folderOf = (path: string) => path.replace("/api", ".").replace(/\{(.+?)\}/g, "[$1]");
  await expect(`// Written by \`npx vitest run route-types -u\`. The browser's calls take their types from it.
export {};

declare module "@/lib/model/api/routes" {
  interface Routes {
${[...paths]
  .sort()
  .map((path) => `    "${path}": typeof import("${folderOf(path)}/route");`)
  .join("\n")}
  }
}
`).toMatchFileSnapshot("route-types.ts");
});
