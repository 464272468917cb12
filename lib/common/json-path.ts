/** The path of a field or a list's item, as jq writes it. The root's own path is empty. */
export function childPath(parent: string, key: string | number): string {
  if (typeof key === "number") return `${parent || "."}[${key}]`;
  return `${parent}.${/^[a-z_]\w*$/i.test(key) ? key : JSON.stringify(key)}`;
}

export const jsonTypeOf = (value: unknown): string =>
  value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
