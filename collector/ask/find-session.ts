import { sessionTitle } from "@/lib/display/sessions/title";
import type { Session } from "@/lib/model/api/sessions";
import type { Reader } from "./reader";
import { clip, Refusal } from "./text";

const MOST_CHOICES = 10;

/** Where the question is asked from. */
export interface Place {
  folder: string;
  /** The id of the Claude Code session that asks, if one does. */
  currentSession(reader: Reader): Promise<string | undefined>;
}

async function byId(reader: Reader, typed: string): Promise<Session> {
  const { person } = reader;
  const [exact] = (await reader.get("/api/v1/sessions", { person, session: typed })).items;
  if (exact) return exact;
  const { items } = await reader.get("/api/v1/sessions", { person, idPrefix: typed, limit: MOST_CHOICES });
  if (items.some(({ id }) => !id.startsWith(typed))) {
    throw new Refusal(`No session has the id ${clip(typed)}, and ${reader.url} is too old to look up a part of one.`);
  }
  const [only] = items;
  if (only && items.length === 1) return only;
  if (only) {
    const choices = items.map((session) => `${session.id}  ${clip(sessionTitle(session), 80)}`);
    throw new Refusal(`More than one session's id starts with ${clip(typed)}. Give more of it:`, choices);
  }
  // Someone else's session gets the same answer as none at all.
  throw new Refusal(
    `No session ${person ? "of yours " : ""}has an id that starts with ${clip(typed)}. List the sessions to find it.`,
  );
}

/** The session with this id or unique start of one, the `current` one or the caller's `last`. */
export async function findSession(reader: Reader, typed: string, place: Place): Promise<Session> {
  if (typed === "") throw new Refusal("Give a session's id or its first characters, `current` or `last`.");
  if (typed === "last") {
    const [last] = (await reader.get("/api/v1/sessions", { person: reader.me.personId, limit: 1 })).items;
    if (last) return last;
    throw new Refusal("None of your sessions is recorded yet. `hookscope doctor` says why.");
  }
  if (typed !== "current") return byId(reader, typed);
  const session = await place.currentSession(reader);
  if (!session) throw new Refusal("Claude Code has not said which session is the current one. Give `last` or an id.");
  const [current] = (await reader.get("/api/v1/sessions", { person: reader.person, session })).items;
  if (current) return current;
  throw new Refusal(`The current session is not on ${reader.url} yet. \`hookscope doctor\` says why.`);
}
