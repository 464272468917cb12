import { Circle, CircleCheck, CircleDot } from "lucide-react";
import { CodeBlock } from "@/components/ui/code-block";
import { Fact, Facts } from "@/components/ui/facts";
import { Highlighted, useNeedle } from "@/components/ui/highlight";
import { PanelSection } from "@/components/ui/side-panel";
import { withoutEmphasis } from "@/lib/common/shown-text";
import { holds } from "@/lib/common/text-match";
import { sentenceCase } from "@/lib/display/format";
import type { Section } from "@/lib/model/detail";
import { Disclosure } from "../disclosure";
import Markdown from "../markdown";
import { DiffView } from "./diff-view";

/** An object with more fields than this is data, which the raw records show better. */
const MAX_ITEMS = 100;
const LONG_PROSE_CHARS = 4000;

export function PlainText({ text }: { text: string }) {
  return text.length > LONG_PROSE_CHARS ? (
    <CodeBlock text={text} />
  ) : (
    <p className="wrap-anywhere whitespace-pre-wrap">
      <Highlighted text={text} />
    </p>
  );
}

function Checklist({ items }: Extract<Section, { type: "checklist" }>) {
  return (
    <ul className="flex flex-col gap-1">
      {items.slice(0, MAX_ITEMS).map(({ text, status }) => {
        const Icon = status === "completed" ? CircleCheck : status === "in_progress" ? CircleDot : Circle;
        return (
          <li key={text} className="wrap-anywhere flex gap-2">
            <Icon role="img" aria-label={sentenceCase(status)} className="h-5 w-3.5 shrink-0 text-muted" />
            <span>
              <Highlighted text={text} />
            </span>
          </li>
        );
      })}
    </ul>
  );
}

function Body({ section }: { section: Section }) {
  switch (section.type) {
    case "diff":
      return <DiffView lines={section.lines} />;
    case "checklist":
      return <Checklist {...section} />;
    case "fields":
      return (
        <Facts>
          {section.fields.slice(0, MAX_ITEMS).map(({ label, value }) => (
            <Fact
              key={label}
              label={
                <span className="block max-w-44 truncate" title={label}>
                  {label}
                </span>
              }
            >
              <Highlighted text={value} />
            </Fact>
          ))}
        </Facts>
      );
    default:
      if (section.format === "markdown") return <Markdown text={section.text} />;
      if (section.format === "plain") return <PlainText text={section.text} />;
      return (
        <CodeBlock
          text={section.text}
          label={section.title.toLowerCase()}
          className={section.isError && "border-failed/40"}
        />
      );
  }
}

export function SectionView({ section }: { section: Section }) {
  const needle = useNeedle();
  const body = <Body section={section} />;
  if (section.type === "text" && section.folded) {
    const hasMatch = needle !== "" && [section.text, withoutEmphasis(section.text)].some((text) => holds(text, needle));
    return (
      <Disclosure label={section.title} startsOpen={hasMatch}>
        {body}
      </Disclosure>
    );
  }
  return <PanelSection title={section.title}>{body}</PanelSection>;
}
