"use client";

import { SearchX } from "lucide-react";
import { shortInput } from "@/components/blocks/block-cells";
import { EveryoneLink } from "@/components/coverage/everyone-link";
import { WHEN_COLUMN } from "@/components/table/column";
import { type Column, DataTable } from "@/components/table/data-table";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Count } from "@/components/ui/count";
import { EmptyState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { QueryState } from "@/components/ui/query-state";
import { Stat, StatRow } from "@/components/ui/stat";
import { Status } from "@/components/ui/status";
import { useRuleTest } from "@/lib/client/blocks/use-rule-test";
import { errorMessage, HttpError } from "@/lib/client/http";
import { plural } from "@/lib/display/format";
import { sessionHref } from "@/lib/display/links";
import type { RuleEffect, RuleMatch } from "@/lib/model/api/permissions";
import type { Behavior } from "@/lib/model/behavior";

const MAX_ROWS = 200;

const UNKNOWN: [string, string] = [
  "Unknown",
  "It depends on what the record lacks, such as a wildcard's files or the home folder. Try the call in Claude Code.",
];

const EFFECTS: Record<Behavior, Partial<Record<RuleEffect, [label: string, meaning: string]>>> = {
  deny: {
    stopped: ["Would be denied", "It went ahead, and this rule would have stopped it."],
    unchanged: ["Already blocked", "The rule matches, but something else stopped the call."],
    unknown: UNKNOWN,
  },
  ask: {
    stopped: ["Would ask", "It went ahead without a prompt, and this rule would have raised one."],
    unchanged: ["No change", "The rule matches, but the call was asked about or blocked anyway."],
    unknown: UNKNOWN,
  },
  allow: {
    spared: ["Would be allowed", "It needed approval, and this rule would have let it through."],
    unchanged: ["No change", "The rule matches, but no prompt was recorded for the call."],
    partly: ["Only in part", "The rule covers one part of a compound command, so it is not enough alone."],
    overruled: ["Overruled", "A deny rule, an ask rule or a hook stopped it or asked, and those come first."],
    unknown: UNKNOWN,
  },
};

const changes = ({ effect }: RuleMatch) => effect === "stopped" || effect === "spared";

function columnsFor(behavior: Behavior): Column<RuleMatch>[] {
  return [
    {
      header: "Call",
      grow: true,
      cell: ({ tool, summary }) => (
        <span title={summary ?? undefined}>
          <span className="mr-2 font-medium">{tool}</span>{" "}
          <span className="font-mono text-xs">{shortInput(summary ?? "")}</span>
        </span>
      ),
    },
    {
      header: "What happened",
      hideBelow: "sm",
      cell: ({ status }) => <Status status={status} label={status === "ok" ? "Ran" : undefined} />,
    },
    {
      header: "With this rule",
      cell: (match) => (
        <span className={changes(match) ? "font-medium" : "text-muted"}>{EFFECTS[behavior][match.effect]?.[0]}</span>
      ),
    },
    { ...WHEN_COLUMN, hideBelow: "sm" },
  ];
}

export function RuleResults({ rule, behavior }: { rule: string; behavior: Behavior }) {
  const query = useRuleTest(rule, behavior);
  if (query.error instanceof HttpError && query.error.status === 400) {
    return (
      <Notice tone="failed" title="This rule cannot be tested">
        {errorMessage(query.error).replace(/^rule: /, "")}
      </Notice>
    );
  }
  const older = (
    <Button size="sm" disabled={query.isFetching} onClick={() => query.fetchNextPage()}>
      {query.isFetching ? "Testing…" : "Test older calls"}
    </Button>
  );
  return (
    <QueryState query={query} className="flex flex-col gap-3">
      {({ rules, mistake, tested, untested, countOf, items }) => (
        <>
          {mistake && (
            <Notice tone="waiting" title="This rule may not do what it seems to">
              {mistake}
            </Notice>
          )}
          {query.hasNextPage && <Notice action={older}>These figures cover the most recent calls only.</Notice>}
          {untested > 0 && (
            <Notice>Left out: {plural(untested, "call")} whose input has expired or was not recorded.</Notice>
          )}
          <StatRow>
            <Stat
              label="Calls tested"
              definition="Calls of the tools that the rule applies to, in sessions that you may read."
              value={<Count value={tested} />}
            />
            {Object.entries(EFFECTS[behavior]).map(([effect, [label, meaning]]) => (
              <Stat
                key={effect}
                label={label}
                definition={meaning}
                value={<Count value={countOf(effect as RuleEffect)} />}
              />
            ))}
          </StatRow>
          <Card
            flush
            title="Matching calls"
            description="The newest of each kind, those that would change first. Paths are read as in project settings."
            actions={[...new Set(rules)].map((text) => (
              <EveryoneLink key={text} kind={behavior} text={text}>
                {rules.length > 1 ? `Does everyone have ${text}?` : undefined}
              </EveryoneLink>
            ))}
          >
            {items.length === 0 ? (
              <EmptyState
                icon={SearchX}
                title={tested > 0 ? "No tested call matches this rule" : "No recorded call could be tested"}
              />
            ) : (
              <DataTable
                label="Matching calls"
                hotkeys
                columns={columnsFor(behavior)}
                rows={items.toSorted((a, b) => Number(changes(b)) - Number(changes(a))).slice(0, MAX_ROWS)}
                rowKey={(match) => `${match.sessionId} ${match.spanId}`}
                rowHref={(match) => sessionHref(match.sessionId, match.spanId)}
              />
            )}
          </Card>
        </>
      )}
    </QueryState>
  );
}
