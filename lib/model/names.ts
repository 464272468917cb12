// What people call projects, teams, people and models, and what those are stored as. Settings and commands all ask here.

export const NAME_KINDS = ["project", "team", "person", "model"] as const;
export type NameKind = (typeof NAME_KINDS)[number];

export interface KnownName {
  /** As it is stored and filtered by. */
  value: string;
  /** A person's name and address. */
  name?: string | null;
  email?: string | null;
}

const MOST_LISTED = 10;

const partsOf = (project: string) => project.split(/[\\/]/).filter(Boolean);
const plain = (name: string) => name.trim().toLowerCase().replace(/[ .]/g, "-");
const endsIn = (project: string, end: string) =>
  `/${plain(partsOf(project).join("/"))}`.endsWith(`/${plain(partsOf(end).join("/"))}`);

/** github.com/acme/shop is "shop", or "acme/shop" where another known project also ends in that. */
export function shortProjectName(project: string, known: readonly string[]): string {
  const parts = partsOf(project);
  const ends = parts.map((_, more) => parts.slice(-1 - more).join("/"));
  const last = plain(ends[0] ?? "");
  const alike = known.filter((other) => other !== project && plain(other).includes(last));
  return ends.find((end) => !alike.some((other) => endsIn(other, end))) ?? project;
}

const FAMILY_FIRST = /^(?:claude-)?(?<family>[a-z]+)(?:-?(?<version>\d{1,2}(?:-\d{1,2})?))?$/;
const VERSION_FIRST = /^(?:claude-)?(?<version>\d{1,2}(?:-\d)?)-(?<family>[a-z]+)$/;

/** "Opus 4.5", claude-opus-4-5 and "Claude 4.5 Opus" have the same parts. "opus" has no version. */
export function modelPartsOf(name: string): { family: string; version?: string } | undefined {
  const spelt = plain(name).replace(/[-_\s]+/g, "-");
  const { family, version } = (FAMILY_FIRST.exec(spelt) ?? VERSION_FIRST.exec(spelt))?.groups ?? {};
  return family ? { family, version: version?.replace(/-0$/, "") } : undefined;
}

function isModel(typed: string, { value }: KnownName): boolean {
  const [wanted, known] = [modelPartsOf(typed), modelPartsOf(value)];
  if (!wanted || wanted.family !== known?.family) return false;
  return wanted.version === undefined || wanted.version === known.version;
}

const IS_SHORT_FOR: Record<NameKind | "branch", (typed: string, known: KnownName) => boolean> = {
  project: (typed, { value }) => endsIn(value, typed),
  branch: () => false,
  team: (typed, { value }) => plain(value) === plain(typed),
  person: (typed, { name, email }) =>
    [name, email, email?.split("@")[0]].some((is) => is && plain(is) === plain(typed)),
  model: isModel,
};

/** The stored values that a typed name may stand for. A full name stands for itself alone. */
export function namesFitting(kind: keyof typeof IS_SHORT_FOR, typed: string, known: readonly KnownName[]): KnownName[] {
  const exact = known.find(({ value, email }) => value === typed || email === typed);
  return exact ? [exact] : known.filter((name) => IS_SHORT_FOR[kind](typed, name));
}

/** The one value that a typed name stands for, if there is just one. */
export function resolveName(kind: NameKind, typed: string, known: readonly KnownName[]): string | undefined {
  const fitting = namesFitting(kind, typed, known);
  return fitting.length === 1 ? fitting[0]?.value : undefined;
}

/** The first few, as they can be typed. */
export const choicesOf = (names: readonly KnownName[]): string[] =>
  names.slice(0, MOST_LISTED).map(({ value, email }) => email ?? value);

/** Why a name stands for no one value, with the names that would. */
export function describeUnresolved(kind: NameKind, typed: string, known: readonly KnownName[]): string {
  const fitting = namesFitting(kind, typed, known);
  const list = (names: readonly KnownName[]) =>
    choicesOf(names).join(", ") + (names.length > MOST_LISTED ? ", …" : ".");
  if (fitting.length > 1) return `More than one ${kind} is called ${typed}. Give one of: ${list(fitting)}`;
  return `No ${kind} is called ${typed}.${known.length > 0 ? ` Known are: ${list(known)}` : ""}`;
}
