import { FlaskConical } from "lucide-react";
import { Shape } from "@/components/blocks/block-cells";
import { BarList } from "@/components/ui/bar-list";
import { ButtonLink } from "@/components/ui/button";
import { CodeBlock } from "@/components/ui/code-block";
import { PanelSection, SidePanel } from "@/components/ui/side-panel";
import { useFilters } from "@/lib/client/use-filters";
import { formatCount, plural } from "@/lib/display/format";
import type { Friction as Prompt } from "@/lib/model/api/permissions";

/** Ready to paste into the `allow` list of a settings file, and into the rule tester. */
export const asEntries = (rules: string[]) => rules.map((rule) => JSON.stringify(rule)).join(",\n");

export function PromptPanel({ prompt, onClose }: { prompt: Prompt; onClose: () => void }) {
  const { hrefWith } = useFilters();
  const { rules, note, covers } = prompt.suggestion;
  const examples = prompt.examples.map(({ text, approved }) => ({ key: text, label: text, value: approved }));
  return (
    <SidePanel
      title={<Shape shape={prompt.shape} />}
      subtitle={`Approved ${plural(prompt.approved, "time")}`}
      onClose={onClose}
    >
      <PanelSection
        title={rules.length > 0 ? "Add to permissions.allow in the project's settings" : "No rule is suggested"}
      >
        {rules.length > 0 && <CodeBlock text={asEntries(rules)} label="rules" />}
        {rules.length > 0 && (
          <p>
            This would have spared {formatCount(covers)} of {plural(prompt.approved, "prompt")}.
          </p>
        )}
        {note && <p className="text-muted">{note}</p>}
        {rules.length > 0 && (
          <ButtonLink
            size="sm"
            icon={FlaskConical}
            className="max-w-full self-start"
            href={hrefWith("/blocks/tester", {
              rule: rules.length > 1 ? asEntries(rules) : rules[0],
              behavior: "allow",
            })}
          >
            <span className="truncate">Test {rules.join(", ")}</span>
          </ButtonLink>
        )}
      </PanelSection>
      {examples.length > 0 && (
        <PanelSection title="Approved most often">
          <div className="font-mono text-xs">
            <BarList label="Approved most often" items={examples} />
          </div>
        </PanelSection>
      )}
    </SidePanel>
  );
}
