import clsx from "clsx";
import { Link } from "@/components/ui/link";
import { Money } from "@/components/ui/money";
import { useApi } from "@/lib/client/use-api";
import type { SessionCommit, SessionPullRequest } from "@/lib/model/api/changes";
import { withParams } from "@/lib/model/api/url";
import { actionsLabel, commitNotes, pullRequestLabel } from "@/lib/model/change-labels";
import { PULL_REQUEST_RULE } from "@/lib/model/changes";
import { CallLink, Group, ROW } from "./parts";

export function CommitRow({ commit }: { commit: SessionCommit }) {
  return (
    <li className={ROW}>
      <CallLink {...commit} />
      <span className={clsx("font-mono text-xs", commit.replaced && "text-muted line-through")}>
        {commit.sha ?? "no hash printed"}
      </span>
      <span className="wrap-anywhere min-w-0 flex-auto">{commit.subject}</span>
      <span className="wrap-anywhere text-muted text-xs">{commitNotes(commit).join(" · ")}</span>
    </li>
  );
}

export function PullRequests({ sessionId, items }: { sessionId: string; items: SessionPullRequest[] }) {
  const costs = useApi("/api/v1/cost", { session: sessionId, groupBy: "pullRequest" }, { enabled: items.length > 0 });
  return (
    <Group title="Pull requests" aside={PULL_REQUEST_RULE} items={items}>
      {(pullRequest) => {
        const { url, number } = pullRequest;
        const cost = url && costs.data?.items.find(({ key }) => key === url);
        return (
          <li key={url ?? number} className={ROW}>
            <CallLink {...pullRequest} />
            {url ? (
              <a href={url} title={url} target="_blank" rel="noreferrer" className="link wrap-anywhere leading-6">
                {pullRequestLabel(url)}
              </a>
            ) : (
              <span>#{number}</span>
            )}
            <span className="wrap-anywhere flex-auto text-muted text-xs">
              {url && `on ${new URL(url).host} · `}
              {actionsLabel(pullRequest)}
            </span>
            {cost && (
              <span className="text-xs">
                <Money usd={cost.costUsd} incomplete={cost.unpricedTokens > 0} /> in this session ·{" "}
                <Link
                  href={withParams("/cost/requests", { pullRequest: url, range: "all" })}
                  className="link leading-6"
                >
                  All its requests
                </Link>
              </span>
            )}
          </li>
        );
      }}
    </Group>
  );
}
