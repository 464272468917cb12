"use client";

import { Code } from "@/components/ui/code-block";
import { CopyButton } from "@/components/ui/copy-button";
import { Notice } from "@/components/ui/notice";
import { useLimits, usePlan } from "@/lib/client/limits/use-limits";
import { useProjectName } from "@/lib/client/use-names";
import { INSTALL_STATUS_LINE } from "@/lib/model/plan-limits";

/** Says how to get the percentages where they are missing. `brief` leaves out the gaps while some do arrive. */
export function StatusLineNotices({ brief }: { brief?: boolean }) {
  const projectName = useProjectName();
  const [plan, limits] = [usePlan().data, useLimits().data?.items];
  if (!plan || !limits) return null;
  const isKnown = limits.some(({ usedPercent }) => usedPercent !== null);
  if (isKnown && brief) return null;
  const projects = (isManaged: boolean) =>
    plan.replacedIn
      .filter(({ layer }) => (layer === "managed") === isManaged)
      .map(({ project }) => projectName(project))
      .join(", ");
  const [own, managed] = [projects(false), projects(true)];
  return (
    <>
      {!isKnown && !plan.hasStatusLine && (
        <Notice
          title="The percentages come from the status line"
          action={<CopyButton text={INSTALL_STATUS_LINE} label="Copy command" />}
        >
          Claude Code reports them nowhere else, and only on a subscription. Run <Code>{INSTALL_STATUS_LINE}</Code>,
          which keeps your own status line, and then send a prompt in a terminal.
        </Notice>
      )}
      {!isKnown && plan.hasStatusLine && !brief && (
        <Notice>
          The status line is set up. On a subscription it reports after the next response in a terminal. Print mode and
          the SDK have no status line.
        </Notice>
      )}
      {own && (
        <Notice tone="waiting" title={`A project's own status line replaces Hookscope's in ${own}`}>
          Sessions there report no percentages. Run <Code>hookscope doctor</Code> in the project for the setting that
          keeps both.
        </Notice>
      )}
      {managed && (
        <Notice tone="waiting" title={`Managed settings set the status line in ${managed}`}>
          Sessions there report no percentages, and only the owner of those settings can change that.
        </Notice>
      )}
    </>
  );
}
