import { lastDay, parseDay, toDay } from "@/lib/common/calendar";
import { periodOf, RANGE_LABELS, type Range } from "@/lib/display/range";
import { type FilterValues, valuesOf } from "@/lib/model/facet";
import { findName } from "./find-name";
import { findSession, type Place } from "./find-session";
import type { Reader } from "./reader";
import { clip, dotted, type Line, Refusal } from "./text";

export interface Paging {
  limit: number;
  cursor?: string;
}

/** The filters of every list, as people give them. */
export interface Question extends Paging {
  range?: Range;
  /** Days, both included. */
  from?: string;
  to?: string;
  project?: FilterValues;
  team?: FilterValues;
  session?: string;
}

function periodFor({ range, from, to }: Question) {
  for (const day of [from, to]) {
    if (day !== undefined && !(parseDay(day) && day >= "1970" && day < "9999")) {
      throw new Refusal(`${clip(day)} is not a day. Give one such as 2027-01-02.`);
    }
  }
  if (range && (from || to)) throw new Refusal("Give either a range or days, not both.");
  if (from && to && from > to) throw new Refusal("The first day is after the last.");
  return periodOf(range ?? "custom", { from: from ?? null, to: to ?? null }, new Date());
}

function describePeriod(range: Range | undefined, { from, to }: { from?: Date; to?: Date }): string {
  if (!from && !to) return RANGE_LABELS.all;
  const days = [...new Set([from ? toDay(from) : "the start", to ? lastDay(to) : "now"])].join(" to ");
  return `${range ? `${RANGE_LABELS[range]}, ` : ""}${days} (${Intl.DateTimeFormat().resolvedOptions().timeZone})`;
}

/** The API's query for a question, and a heading that says what the answer covers. */
export async function narrow(reader: Reader, question: Question, place: Place) {
  const period = periodFor(question);
  async function fullNames(facet: "project" | "team") {
    const names = valuesOf(question[facet]).map((given) => findName(reader, facet, given, place.folder));
    return names.length > 0 ? Promise.all(names) : null;
  }
  const [project, team] = [await fullNames("project"), await fullNames("team")];
  const session = question.session === undefined ? null : (await findSession(reader, question.session, place)).id;
  const { limit, cursor } = question;
  const [from, to] = [period.from?.toISOString(), period.to?.toISOString()];
  return {
    query: { person: reader.person, from, to, project, team, session, limit, cursor },
    heading: (what: string, ...more: Line[]) =>
      dotted(
        `${reader.person ? "Your" : "Everyone's"} ${what}`,
        describePeriod(question.range, period),
        project?.join(", "),
        team && `team ${team.join(", ")}`,
        session && `session ${session}`,
        ...more,
      ),
  };
}

/** The items under their heading, set apart by empty lines. */
export const listed = (heading: string, items: Line[][]): Line[] => [
  heading,
  ...(items.length > 0 ? items : [["None."]]).flatMap((lines) => ["", ...lines]),
];
