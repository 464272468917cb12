import { basename } from "node:path";
import { IS_SHORT_FOR } from "@/lib/display/short-names";
import { repoOf } from "../git";
import type { Reader } from "./reader";
import { clip, Refusal } from "./text";

const MOST_CHOICES = 10;

/** A project's full name, from that, from its short one, or from `.` for the project of `folder`. */
export async function findProject(reader: Reader, given: string, folder: string): Promise<string> {
  const typed = given === "." ? (repoOf(folder) ?? basename(folder)) : given;
  const namesWith = async (q: string | null) =>
    (await reader.get("/api/v1/facets", { facet: "project", person: reader.person, q })).items.map(
      ({ value }) => value,
    );
  const names = await namesWith(typed);
  if (names.includes(typed)) return typed;
  // The folder's name is a whole one: another owner's repository of the same name is not this project.
  const fitting = given === "." ? [] : names.filter((name) => IS_SHORT_FOR.project(typed, name));
  const [only] = fitting;
  if (only && fitting.length === 1) return only;
  if (only) {
    throw new Refusal(`More than one project is called ${clip(typed)}. Give one of:`, fitting.slice(0, MOST_CHOICES));
  }
  const known = (await namesWith(null)).slice(0, MOST_CHOICES);
  const none = `No session ${reader.person ? "of yours " : ""}is in a project called ${clip(typed)}.`;
  throw new Refusal(known.length > 0 ? `${none} The most used are:` : none, known);
}
