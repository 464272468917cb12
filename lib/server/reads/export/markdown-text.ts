import type { DiffLine, Section } from "@/lib/model/detail";

/** Text on one line that Markdown shows as it is. */
export const inline = (text: string): string => text.replace(/\s+/g, " ").replace(/[\\`*_[\]<>&|~]/g, "\\$&");

/** The fence is longer than any run of backticks inside, so the text cannot end it. */
function fenced(text: string, language = "text"): string {
  let longest = 2;
  for (const [run] of text.matchAll(/`{3,}/g)) longest = Math.max(longest, run.length);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}

/** What a viewer would run, load or follow: HTML, images, and links to anything but the web. */
const ACTIVE = /<[a-z!/?]|!\[|\](?:\(|:)(?!\s?https?:\/\/)/i;

/** A reply stays Markdown unless it holds something active. The quotation ends any fence that it leaves open. */
const quoted = (markdown: string): string =>
  ACTIVE.test(markdown) ? fenced(markdown, "markdown") : `> ${markdown.replace(/\r\n?|\n/g, "\n> ")}`;

const SIGNS: Record<DiffLine["change"], string> = { added: "+", removed: "-", same: " ", gap: "@@" };

export function sectionMarkdown(section: Section): string {
  const titled = (body: string) => `${inline(section.title)}:\n\n${body}`;
  switch (section.type) {
    case "fields":
      return section.fields.map(({ label, value }) => `- ${inline(label)}: ${inline(value)}`).join("\n");
    case "checklist":
      return titled(
        section.items.map(({ text, status }) => `- [${status === "completed" ? "x" : " "}] ${inline(text)}`).join("\n"),
      );
    case "diff":
      return titled(fenced(section.lines.map(({ change, text }) => SIGNS[change] + text).join("\n"), "diff"));
    default:
      return titled(section.format === "markdown" ? quoted(section.text) : fenced(section.text));
  }
}
