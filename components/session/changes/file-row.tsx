import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { useState } from "react";
import { LoadMore } from "@/components/table/load-more";
import { Link } from "@/components/ui/link";
import { QueryState } from "@/components/ui/query-state";
import { useCursorList } from "@/lib/client/use-api";
import type { ChangedFile, Edit } from "@/lib/model/api/changes";
import { withParams } from "@/lib/model/api/url";
import { fileLabel, fileNotes } from "@/lib/model/change-labels";
import { DiffView } from "../panel/diff-view";
import { CallLink, LineCounts, ROW } from "./parts";

const EDITS_AT_ONCE = 20;

function noteOn({ added, lines }: Edit): string | undefined {
  if (lines.length === 0) return added === 0 ? "No line changed." : "Its diff is not on record.";
  return added === null ? "The record has no whole patch, so this may differ from the change to the file." : undefined;
}

function Diffs({ sessionId, path, edits }: { sessionId: string; path: string; edits: number }) {
  // A patch never changes, so only a further edit fetches them again.
  const query = useCursorList(
    "/api/v1/sessions/{id}/changes/diffs",
    { id: sessionId, path, limit: EDITS_AT_ONCE },
    { live: false, version: edits },
  );
  return (
    <>
      <QueryState query={query} className="flex flex-col gap-2 px-3 pb-3">
        {(items) =>
          items.map((edit) => (
            <div key={edit.spanId} className="flex flex-col gap-0.5">
              <div className="flex flex-wrap items-center gap-x-2 text-muted text-xs">
                <CallLink {...edit} />
                <span>{edit.subagent ? `${edit.tool}, in the subagent ${edit.subagent}` : edit.tool}</span>
                <span>{noteOn(edit)}</span>
              </div>
              {edit.lines.length > 0 && <DiffView lines={edit.lines} />}
            </div>
          ))
        }
      </QueryState>
      <LoadMore query={query} />
    </>
  );
}

interface Props {
  sessionId: string;
  project: string | null | undefined;
  file: ChangedFile;
  startsOpen: boolean;
}

export function FileRow({ sessionId, project, file, startsOpen }: Props) {
  const [open, setOpen] = useState(startsOpen);
  const { path } = file;
  const notes = <span className="text-muted text-xs">{fileNotes(file).join(" · ")}</span>;
  if (path === null) {
    return (
      <li className={ROW}>
        <span className="mr-auto text-muted">{fileLabel(file)}</span>
        {notes}
        <LineCounts {...file} />
      </li>
    );
  }
  // A path within the project is also that of files in other projects.
  const others = withParams("/sessions", { file: path, project: path.startsWith("/") ? null : project, range: "all" });
  return (
    <li>
      <div className={ROW}>
        <button
          type="button"
          aria-expanded={open}
          className="flex min-h-6 min-w-0 flex-auto items-center gap-1 text-left font-mono text-xs hover:underline"
          onClick={() => setOpen(!open)}
        >
          <ChevronRight className={clsx("size-3.5 shrink-0 text-muted", open && "rotate-90")} />
          <span className="wrap-anywhere min-w-0">{path}</span>
        </button>
        {notes}
        <LineCounts {...file} />
        <Link href={others} aria-label={`Sessions that changed ${path}`} className="link text-xs leading-6">
          Sessions
        </Link>
      </div>
      {open && <Diffs sessionId={sessionId} path={path} edits={file.edits} />}
    </li>
  );
}
