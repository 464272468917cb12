import { basename } from "node:path";
import { NO_VALUE } from "@/lib/model/facet";
import { choicesOf, namesFitting } from "@/lib/model/names";
import { repoOf } from "../git";
import type { Reader } from "./reader";
import { clip, Refusal } from "./text";

/** The full name of a project or team, from that, from its short one, or from `.` for the project of `folder`. */
export async function findName(reader: Reader, facet: "project" | "team", given: string, folder: string) {
  if (given === NO_VALUE) return given;
  const isHere = facet === "project" && given === ".";
  const typed = isHere ? (repoOf(folder) ?? basename(folder)) : given;
  const namesWith = async (q: string | null) =>
    (await reader.get("/api/v1/facets", { facet, person: reader.person, q })).items.map(({ value }) => ({ value }));
  // The folder's name is a whole one: another owner's repository of the same name is not this project.
  const fitting = namesFitting(facet, typed, await namesWith(typed)).filter(({ value }) => !isHere || value === typed);
  const [only] = fitting;
  if (only && fitting.length === 1) return only.value;
  if (only) throw new Refusal(`More than one ${facet} is called ${clip(typed)}. Give one of:`, choicesOf(fitting));
  const known = choicesOf(await namesWith(null));
  const none = `No session ${reader.person ? "of yours " : ""}is in a ${facet} called ${clip(typed)}.`;
  throw new Refusal(known.length > 0 ? `${none} The most used are:` : none, known);
}
