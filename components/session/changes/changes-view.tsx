import { FileDiff } from "lucide-react";
import { EmptyState } from "@/components/ui/empty-state";
import { QueryState } from "@/components/ui/query-state";
import { useApi } from "@/lib/client/use-api";
import { sumOf } from "@/lib/common/lists";
import { plural } from "@/lib/display/format";
import type { ChangedFile, Changes } from "@/lib/model/api/changes";
import { allCommits, changeNotes, describeChanges, targetsLabel } from "@/lib/model/change-labels";
import { FileRow } from "./file-row";
import { CommitRow, PullRequests } from "./git-rows";
import { CallLink, Group, LineCounts, ROW } from "./parts";

/** With more files, the list itself is what one reads first. */
const MOST_OPEN_FILES = 5;

function Totals({ files }: { files: ChangedFile[] }) {
  const uncounted = files.filter(({ added }) => added === null).length;
  if (uncounted === files.length) return null;
  return (
    <>
      <LineCounts added={sumOf(files, ({ added }) => added)} removed={sumOf(files, ({ removed }) => removed)} />
      {uncounted > 0 && `, without ${plural(uncounted, "file")} whose lines are unknown`}
    </>
  );
}

function Lists({ sessionId, changes }: { sessionId: string; changes: Changes }) {
  const session = useApi("/api/v1/sessions/{id}", { id: sessionId });
  const { files, possibleChanges, pullRequests } = changes;
  return (
    <>
      <PullRequests sessionId={sessionId} items={pullRequests} />
      <Group title="Commits" items={allCommits(changes)}>
        {(commit, index) => <CommitRow key={index} commit={commit} />}
      </Group>
      <Group
        title="May have changed, with no diff"
        aside="Read from each call's input. Any other program that ran may have changed files too."
        items={possibleChanges}
      >
        {(call) => (
          <li key={call.spanId} className={ROW}>
            <CallLink {...call} />
            <span className="wrap-anywhere line-clamp-3 min-w-0 flex-auto font-mono text-xs">{targetsLabel(call)}</span>
            <span className="wrap-anywhere min-w-0 font-mono text-muted text-xs">{call.summary ?? call.tool}</span>
          </li>
        )}
      </Group>
      <Group title="Files changed" aside={<Totals files={files} />} items={files}>
        {(file) => (
          <FileRow
            key={file.path}
            sessionId={sessionId}
            project={session.data?.project}
            file={file}
            startsOpen={files.length <= MOST_OPEN_FILES}
          />
        )}
      </Group>
    </>
  );
}

/** What a session did to files and to its repository. Each line leads to its call. */
export default function ChangesView({ sessionId }: { sessionId: string }) {
  const query = useApi("/api/v1/sessions/{id}/changes", { id: sessionId }, { keepPrevious: false });
  return (
    <QueryState query={query} className="flex flex-col gap-4 p-3">
      {(changes) =>
        describeChanges(changes).length > 0 ? (
          <>
            <Lists sessionId={sessionId} changes={changes} />
            <p className="text-muted text-xs empty:hidden">{changeNotes(changes).join(" ")}</p>
          </>
        ) : (
          <EmptyState icon={FileDiff} title="No changes on record">
            Edits, commits and pull requests appear here. {changeNotes(changes).join(" ")}
          </EmptyState>
        )
      }
    </QueryState>
  );
}
