import { readFile } from "node:fs/promises";
import { notFound, route } from "@/lib/server/http";

export const GET = route(
  {
    access: "download",
    summary: "Download the collector, one file that needs only Node",
    produces: ["text/javascript"],
  },
  async () => {
    const code = await readFile(/* turbopackIgnore: true */ process.env.HOOKSCOPE_COLLECTOR_FILE ?? "").catch(() => {
      throw notFound("This server's collector is not built. Run `npm run build`.");
    });
    return new Response(code, {
      headers: { "content-type": "text/javascript", "content-disposition": 'attachment; filename="hookscope.cjs"' },
    });
  },
);
