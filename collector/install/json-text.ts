import { type Node, parseTree } from "jsonc-parser";

export type JsonPath = (string | number)[];

/**
 * Edits JSON as text. Unlike jsonc-parser's own `modify`, it reformats no neighbour, so removing what was added
 * gives back the same bytes.
 */
export class JsonText {
  private readonly newline: string;
  /** Null in a file that is all on one line. */
  private readonly unit: string | null;

  constructor(public text: string) {
    this.newline = text.includes("\r\n") ? "\r\n" : "\n";
    const isCompact = !text.trim().includes("\n") && text.includes('"');
    this.unit = isCompact ? null : (/^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ");
  }

  /** Of two equal keys the last counts, as for `JSON.parse`. */
  private child(parent: Node | undefined, key: string | number): Node | undefined {
    if (parent?.type === "array") return parent.children?.[Number(key)];
    return parent?.children?.findLast((property) => property.children?.[0]?.value === key);
  }

  private node(path: JsonPath): Node | undefined {
    return path.reduce<Node | undefined>((parent, key) => {
      const child = this.child(parent, key);
      return child?.type === "property" ? child.children?.[1] : child;
    }, parseTree(this.text));
  }

  /** A value as it is written, with its own escapes. */
  source(path: JsonPath): string | undefined {
    const node = this.node(path);
    return node && this.text.slice(node.offset, end(node));
  }

  get(path: JsonPath): unknown {
    const source = this.source(path);
    return source && JSON.parse(source);
  }

  private indentAt(offset: number): string {
    return /^[ \t]*/.exec(this.text.slice(this.text.lastIndexOf("\n", offset) + 1, offset))?.[0] ?? "";
  }

  private splice(from: number, to: number, text: string): void {
    this.text = this.text.slice(0, from) + text + this.text.slice(to);
  }

  /** Adds the last member of the object or list at `path`, making that first if need be. A list takes no key. */
  append(path: JsonPath, key: string | null, value: unknown): void {
    const parent = this.node(path);
    if (!parent) {
      this.append(path.slice(0, -1), String(path.at(-1)), key === null ? [value] : { [key]: value });
      return;
    }
    const last = parent.children?.at(-1);
    const outer = this.indentAt(parent.offset);
    const isOnOwnLine = last && this.text.slice(parent.offset, last.offset).includes("\n");
    const indent = isOnOwnLine ? this.indentAt(last.offset) : outer + this.unit;
    const lineStart = this.unit === null ? "" : this.newline + indent;
    const label = key === null ? "" : `${JSON.stringify(key)}:${this.unit === null ? "" : " "}`;
    const member = lineStart + label + JSON.stringify(value, null, this.unit ?? 0).replaceAll("\n", lineStart);
    if (last) this.splice(end(last), end(last), `,${member}`);
    else this.splice(parent.offset + 1, end(parent) - 1, member + (this.unit === null ? "" : this.newline + outer));
  }

  replace(path: JsonPath, value: string): void {
    this.replaceSource(path, JSON.stringify(value));
  }

  replaceSource(path: JsonPath, source: string): void {
    const node = this.node(path);
    if (node) this.splice(node.offset, end(node), source);
  }

  remove(path: JsonPath): void {
    const parent = this.node(path.slice(0, -1));
    const member = this.child(parent, path.at(-1) ?? "");
    if (!parent?.children || !member) return;
    const index = parent.children.indexOf(member);
    const [before, after] = [parent.children[index - 1], parent.children[index + 1]];
    if (before) this.splice(end(before), end(member), "");
    else if (after) this.splice(member.offset, after.offset, "");
    else this.splice(parent.offset + 1, end(parent) - 1, "");
  }

  isEmpty(path: JsonPath): boolean {
    return this.node(path)?.children?.length === 0;
  }
}

const end = (node: Node) => node.offset + node.length;
