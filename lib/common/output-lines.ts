/** `path:12:text` or `path:text` from a search, with or without git's revision before it. */
const SEARCH_HIT = /^(?:(?:HEAD[~^\d]{0,4}|[0-9a-f]{7,40}|main|master):)?([^\s:"'=]{1,300}):(?:\d+:){0,2}/;
const SEARCH_CONTEXT = /^([^\s:"'=]{1,300}?)-\d+-/;
/** What `head`, `tail` and diffs put above a file's lines. */
const HEADING = /^(?:==> (.{1,300}) <==$|(?:\+\+\+|---) (?:[ab]\/)?(\S{1,300}))/;

/** The file that a line of output says it comes from. A heading has no `text`: it speaks for the lines below it. */
export function originOf(line: string): { file: string; text?: string } | undefined {
  const heading = HEADING.exec(line);
  if (heading) return { file: heading[1] ?? heading[2] ?? "" };
  const [label, file] = SEARCH_HIT.exec(line) ?? SEARCH_CONTEXT.exec(line) ?? [];
  return label && file ? { file, text: line.slice(label.length) } : undefined;
}
