import { Code, CodeBlock } from "@/components/ui/code-block";
import { Fact, Facts } from "@/components/ui/facts";
import { Link } from "@/components/ui/link";
import { ModelChip } from "@/components/ui/model-chip";
import { Notice } from "@/components/ui/notice";
import { PanelSection } from "@/components/ui/side-panel";
import { useProjectName } from "@/lib/client/use-names";
import { actionName } from "@/lib/display/blocks/labels";
import { formatDateTime, sentenceCase, UNKNOWN } from "@/lib/display/format";
import { sessionHref } from "@/lib/display/links";
import { sessionTitle } from "@/lib/display/sessions/title";
import type { Investigation } from "@/lib/model/api/blocks";
import { Aftermath } from "./aftermath";
import { BlockedBy } from "./blocked-by";

export const investigationTitle = (block: Investigation): string =>
  block.kind === "tool" ? `${actionName(block)} call denied` : `${actionName(block)} blocked`;

/** Who and when, which are asked first. */
export function InvestigationSubtitle({ person, project, at }: Investigation) {
  const projectName = useProjectName();
  return [person, project && projectName(project), formatDateTime(at)].filter(Boolean).join(" · ");
}

export function BlockSteps({ block }: { block: Investigation }) {
  return (
    <>
      {block.contentExpired && <Notice>This block's content has expired. Its verdicts are kept.</Notice>}
      {block.attempt && (
        <PanelSection title="What was attempted">
          <CodeBlock text={block.attempt} label="attempt" />
        </PanelSection>
      )}
      <PanelSection title="Who blocked it">
        <BlockedBy block={block} />
      </PanelSection>
      <PanelSection
        title={block.kind === "tool" || block.kind === "stop" ? "What Claude was told" : "The reason given"}
      >
        {block.reason ? (
          <CodeBlock text={block.reason} label="reason" />
        ) : (
          <p className="text-muted">{block.contentExpired ? "The reason has expired." : "No reason was recorded."}</p>
        )}
      </PanelSection>
      <PanelSection title="What came next">
        <Aftermath block={block} />
      </PanelSection>
    </>
  );
}

export function BlockContext({ block }: { block: Investigation }) {
  const evidence = new Set(block.evidence.map(({ source, marker }) => `${source}\n${marker}`));
  return (
    <>
      {block.prompt && (
        <PanelSection title={block.kind === "prompt" ? "The prompt" : "The prompt behind it"}>
          <CodeBlock text={block.prompt} label="prompt" />
        </PanelSection>
      )}
      <PanelSection title="Where">
        <Facts
          of={{
            Session: (
              <Link href={sessionHref(block.sessionId, block.spanId)} className="text-accent hover:underline">
                {sessionTitle(block)}
              </Link>
            ),
            Time: formatDateTime(block.at),
            Person: block.person ?? UNKNOWN,
            Project: [block.project ?? UNKNOWN, block.branch].filter(Boolean).join(" · "),
            Model: <ModelChip model={block.model} />,
            Mode: block.permissionMode ?? UNKNOWN,
          }}
        />
      </PanelSection>
      <PanelSection title="Evidence">
        <Facts>
          {[...evidence].map((item) => {
            const [source = "", marker = ""] = item.split("\n");
            return (
              <Fact key={item} label={source === "otlp" ? "Telemetry" : sentenceCase(source)}>
                <Code>{marker}</Code>
              </Fact>
            );
          })}
        </Facts>
      </PanelSection>
    </>
  );
}
