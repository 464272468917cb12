import { hash } from "node:crypto";
import { compareText } from "@/lib/common/lists";
import { extendBasis, projectOf } from "@/lib/derive/session/basis";
import { asSeenByRelatives, type Inheritance, inheritanceOf, totalsIn } from "@/lib/derive/session/lineage";
import type { Queryable } from "@/lib/server/db";
import type { Memory } from "./backlog";
import { loadFamily } from "./relatives";
import type { Window } from "./window";

/** What holds for a whole session. When it changes, every segment is derived again. */
export interface Premises {
  inheritance: Inheritance;
  project?: string;
  memory: Memory;
  /** Relatives that do not yet know of this session. */
  newRelatives: string[];
  /** Relatives whose inheritance may have changed. */
  affectedRelatives: string[];
}

/** Keys are sorted, as jsonb does not keep their order. */
function digestOf(value: unknown): string {
  const sorted = (_key: string, inner: unknown) =>
    inner?.constructor === Object
      ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => compareText(a, b)))
      : inner;
  return hash("sha1", JSON.stringify(value, sorted), "base64url");
}

function totalsOf({ facts }: Window, before: Memory["totals"]): Memory["totals"] {
  const unique = new Map([...before, ...totalsIn(facts)].map((totals) => [totals.recordId, totals]));
  return [...unique.values()].sort((a, b) => a.at - b.at || compareText(a.recordId, b.recordId));
}

export async function premisesOf(db: Queryable, window: Window, found: string[], version: string): Promise<Premises> {
  const { sessionId, personId, inheritedThrough, memory: before } = window.backlog;
  const earlier = window.firstSegment > 0 ? before : null;
  const basis = extendBasis(earlier?.basis ?? { inheritedThrough: inheritedThrough?.getTime() }, window.facts);
  const totals = totalsOf(window, earlier?.totals ?? []);
  const relatives = [...new Set([...(before?.relatives ?? []), ...found])].sort();
  const family = await loadFamily(db, { sessionId, basis, totals }, personId, relatives);
  const inheritance = inheritanceOf(family.self, family.relatives);
  const project = projectOf(basis);
  const premisesDigest = digestOf([version, personId, project, inheritance]);
  const lineageDigest = digestOf([personId, asSeenByRelatives(family.self, family.relatives)]);
  const newRelatives = relatives.filter((id) => !before?.relatives.includes(id));
  return {
    inheritance,
    project,
    memory: { basis, totals, relatives, premisesDigest, lineageDigest },
    newRelatives,
    affectedRelatives: lineageDigest === before?.lineageDigest ? [] : relatives,
  };
}
