import { listEndpoints } from "@/app/api/routes";
import { originOf, type RouteHandler, route } from "@/lib/server/http";
import { openApiDocument } from "@/lib/server/http/openapi";
import manifest from "@/package.json";

export const GET: RouteHandler = route(
  { access: "read", summary: "This API as an OpenAPI document", produces: ["application/json"] },
  async ({ request }) =>
    openApiDocument(await listEndpoints(), { version: manifest.version, origin: originOf(request) }),
);
