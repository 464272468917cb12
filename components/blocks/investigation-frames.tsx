"use client";

import { ListTree, Maximize2, ShieldBan } from "lucide-react";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Page, PageHeader } from "@/components/ui/page-header";
import { QueryState } from "@/components/ui/query-state";
import { SidePanel } from "@/components/ui/side-panel";
import { useInvestigation } from "@/lib/client/blocks/use-investigation";
import { blockHref, sessionHref } from "@/lib/display/links";
import { withParams } from "@/lib/model/api/url";
import { BlockContext, BlockSteps, InvestigationSubtitle, investigationTitle } from "./investigation";

export function InvestigationPanel({ blockKey, onClose }: { blockKey: string; onClose: () => void }) {
  const query = useInvestigation(blockKey);
  const block = query.data;
  const open = block && (
    <ButtonLink variant="ghost" icon={Maximize2} href={blockHref(block.sessionId, block.id)}>
      Open page
    </ButtonLink>
  );
  return (
    <SidePanel
      wide
      title={block ? investigationTitle(block) : "Block"}
      subtitle={block && <InvestigationSubtitle {...block} />}
      actions={open}
      onClose={onClose}
    >
      <QueryState query={query} className="flex flex-col gap-5">
        {(loaded) => (
          <>
            <BlockSteps block={loaded} />
            <BlockContext block={loaded} />
          </>
        )}
      </QueryState>
    </SidePanel>
  );
}

export function InvestigationPage({ blockKey }: { blockKey: string }) {
  const query = useInvestigation(blockKey);
  const block = query.data;
  const actions = block && (
    <>
      <ButtonLink icon={ShieldBan} href={withParams("/blocks", { shape: block.shape, range: "all" })}>
        Similar blocks
      </ButtonLink>
      <ButtonLink icon={ListTree} href={sessionHref(block.sessionId, block.spanId)}>
        Show on timeline
      </ButtonLink>
    </>
  );
  return (
    <Page>
      <PageHeader
        title={block ? investigationTitle(block) : "Block"}
        description={block && <InvestigationSubtitle {...block} />}
        actions={actions}
      />
      <QueryState query={query} className="grid items-start gap-3 lg:grid-cols-3">
        {(loaded) => (
          <>
            <Card title="What happened" className="lg:col-span-2">
              <div className="flex flex-col gap-5">
                <BlockSteps block={loaded} />
              </div>
            </Card>
            <Card title="Background">
              <div className="flex flex-col gap-5">
                <BlockContext block={loaded} />
              </div>
            </Card>
          </>
        )}
      </QueryState>
    </Page>
  );
}
