import { sessionParamsSchema } from "@/lib/model/api/sessions";
import { exportQuerySchema } from "@/lib/model/api/timeline";
import { notFound, route } from "@/lib/server/http";
import { downloadResponse } from "@/lib/server/http/download";
import { sessionJson } from "@/lib/server/reads/export/session-json";
import { sessionMarkdown } from "@/lib/server/reads/export/session-markdown";
import { getSession } from "@/lib/server/reads/sessions/get-session";
import { audit, requireContent } from "@/lib/server/team";

const FORMATS = {
  json: { type: "application/json", extension: "json", write: sessionJson },
  markdown: { type: "text/markdown", extension: "md", write: sessionMarkdown },
};

export const GET = route(
  {
    access: "read",
    summary: "Download a session",
    params: sessionParamsSchema,
    query: exportQuerySchema,
    produces: Object.values(FORMATS).map(({ type }) => type),
  },
  async ({ db, viewer, params, query: { format } }) => {
    await requireContent(db, viewer, params.id);
    const session = await getSession(db, viewer, params.id, new Date());
    if (!session) throw notFound("This session's first events are still being read. Try again in a moment.");
    await audit(db, viewer, "data.exported", session.id, { format });
    const { type, extension, write } = FORMATS[format];
    return downloadResponse(`session-${session.id}.${extension}`, type, write(db, session, viewer));
  },
);
