import { formatDateTime } from "@/lib/display/format";
import { matchHref, partLabel } from "@/lib/display/search";
import { whereLabel } from "@/lib/display/sessions/title";
import { toolTitle } from "@/lib/display/timeline/labels";
import type { Match } from "@/lib/model/api/search";
import { MAX_QUERY_CHARS } from "@/lib/model/limits";
import type { Place } from "./find-session";
import { listed, narrow, type Question } from "./question";
import type { Reader } from "./reader";
import { clip, dotted, indented, type Line, Refusal, type Reply } from "./text";

function describeMatch(reader: Reader, match: Match, q: string): Line[] {
  const { kind, name, status, snippet } = match;
  return [
    `${formatDateTime(match.at)}  ${dotted(kind === "tool" ? toolTitle(name) : kind, partLabel(match), status !== "ok" && status)}`,
    ...indented(
      clip(snippet.before + snippet.match + snippet.after, 300),
      dotted(`Session: ${match.sessionId.slice(0, 8)}`, clip(whereLabel(match, reader.projectName), 120)),
      reader.url + matchHref(match, q),
    ),
  ];
}

export async function askSearch(
  reader: Reader,
  { text, ...question }: Question & { text: string },
  place: Place,
): Promise<Reply> {
  const q = text.trim();
  if (q === "" || q.length > MAX_QUERY_CHARS) throw new Refusal(`Give 1 to ${MAX_QUERY_CHARS} characters to find.`);
  const { query, heading } = await narrow(reader, question, place);
  const page = await reader.get("/api/v1/search", { ...query, q });
  // A server that does not say whose a match is has also ignored `person` and `project`.
  if ((query.person || query.project) && page.items.some(({ personId }) => !personId)) {
    throw new Refusal(`${reader.url} is too old to search within one person or project. Ask its owner to upgrade it.`);
  }
  const items = page.items.map((match) => describeMatch(reader, match, q));
  if (page.stoppedAt)
    items.push([`Time ran out. Nothing before ${formatDateTime(page.stoppedAt)} has been searched yet.`]);
  return { json: page, lines: listed(heading(`matches for "${clip(q)}"`), items), nextCursor: page.nextCursor };
}
