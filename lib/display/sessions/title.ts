import type { Session } from "@/lib/model/api/sessions";
import type { SpanRef } from "@/lib/model/api/span";
import { promptIdOfSession } from "@/lib/model/prompt-session";
import type { ProjectName } from "../format";

type Titled = Pick<Session, "title" | "readable"> & { id?: string; contentExpired?: boolean };

/** What to call a session, also when it has no title or the viewer may not read it. */
export function sessionTitle({ id = "", title, readable, contentExpired }: Titled): string {
  if (title !== null) return title;
  if (!readable) return "Private session";
  if (promptIdOfSession(id)) return "Telemetry without a session id";
  return contentExpired ? "Title expired" : "Untitled session";
}

/** "shop · Fix the cart total" */
export function whereLabel(
  { project, sessionTitle: title }: Pick<SpanRef, "project" | "sessionTitle">,
  projectName: ProjectName,
): string {
  return [project && projectName(project), sessionTitle({ title, readable: true })].filter(Boolean).join(" · ");
}
