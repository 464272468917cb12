export type Some<T> = [T, ...T[]];

export interface Timed {
  at: number;
}

export const byTime = (a: Timed, b: Timed): number => a.at - b.at;

/** By code unit, and so the same in every locale. */
export const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

/** 2.1.99 comes before 2.1.100. */
export const compareVersions = (a: string, b: string): number => a.localeCompare(b, "en", { numeric: true });

/** Leaves out the items that have no key. */
export function groupBy<T>(items: Iterable<T>, keyOf: (item: T) => string | undefined): Map<string, Some<T>> {
  const groups = new Map<string, Some<T>>();
  for (const item of items) {
    const key = keyOf(item);
    if (key === undefined) continue;
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** The first value that `pick` finds, so that the order of `items` is the precedence. */
export function firstOf<T, V>(items: readonly T[], pick: (item: T) => V | undefined): V | undefined {
  for (const item of items) {
    const value = pick(item);
    if (value !== undefined) return value;
  }
  return undefined;
}

export const inPiecesOf = <T>(size: number, items: readonly T[]): T[][] =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, index) => items.slice(index * size, (index + 1) * size));

/** Consecutive pieces whose sizes add up to `most` at most. An item that is larger has a piece to itself. */
export function inPiecesUpTo<T>(most: number, items: readonly T[], sizeOf: (item: T) => number): Some<T>[] {
  const pieces: Some<T>[] = [];
  let size = Infinity;
  for (const item of items) {
    size += sizeOf(item);
    if (size <= most) pieces.at(-1)?.push(item);
    else {
      pieces.push([item]);
      size = sizeOf(item);
    }
  }
  return pieces;
}

export const sumOf = <T>(items: readonly T[], pick: (item: T) => number | null | undefined): number =>
  items.reduce((sum, item) => sum + (pick(item) ?? 0), 0);

/** How many of the time-ordered `items` lie at or before `at`. */
export function countUntil(items: readonly Timed[], at: number): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((items[middle] as Timed).at <= at) low = middle + 1;
    else high = middle;
  }
  return low;
}

export const latestAt = <T extends Timed>(items: readonly T[], at: number): T | undefined =>
  items[countUntil(items, at) - 1];

/** A long list of names, written with white space between them. */
export const wordList = (text: string): string[] => text.trim().split(/\s+/);
