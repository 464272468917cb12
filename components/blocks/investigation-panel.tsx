"use client";

import { Maximize2 } from "lucide-react";
import { ButtonLink } from "@/components/ui/button";
import { QueryState } from "@/components/ui/query-state";
import { SidePanel } from "@/components/ui/side-panel";
import { useInvestigation } from "@/lib/client/blocks/use-investigation";
import { blockHref } from "@/lib/client/links";
import { BlockContext, BlockSteps, investigationSubtitle, investigationTitle } from "./investigation";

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
      subtitle={block && investigationSubtitle(block)}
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
