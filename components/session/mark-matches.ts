import { MOST_HIGHLIGHTS, splitAcross } from "@/lib/common/shown-text";
import { splitAtMatches } from "@/lib/common/text-match";

/** As much of an HTML syntax tree as this needs. */
interface Node {
  type: string;
  tagName?: string;
  properties?: object;
  value?: string;
  children?: Node[];
}

const element = (tagName: string, children: Node[]): Node => ({ type: "element", tagName, properties: {}, children });

const marked = (pieces: string[]): Node[] =>
  pieces.map((value, index) =>
    index % 2 === 0 ? { type: "text", value } : element("mark", [{ type: "text", value }]),
  );

const textsIn = (node: Node): Node[] => (node.type === "text" ? [node] : (node.children ?? []).flatMap(textsIn));

/** A rehype plugin. Where the match is in the Markdown alone, such as in a link's address, it shows the source. */
export const markMatches = (source: string, needle: string) => () => (tree: Node) => {
  const texts = textsIn(tree);
  const values = texts.map(({ value = "" }) => value);
  const split = splitAcross(values, "", needle);
  split.forEach((pieces, index) => {
    // White space between blocks may hold no element.
    if (pieces.length > 1 && values[index]?.trim())
      Object.assign(texts[index] as Node, element("span", marked(pieces)));
  });
  if (split.some((pieces) => pieces.length > 1)) return;
  const inSource = splitAtMatches(source, needle, MOST_HIGHLIGHTS);
  if (inSource.length > 1) tree.children = [element("pre", marked(inSource))];
};
