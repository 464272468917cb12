import { Download, SquareTerminal, Trash2 } from "lucide-react";
import { ShareButton } from "@/components/accounts/share-button";
import { CopyButton } from "@/components/ui/copy-button";
import { ConfirmButton } from "@/components/ui/form-dialog";
import { MENU_ITEM, Popover } from "@/components/ui/popover";
import { useMe } from "@/lib/client/accounts/use-me";
import { sendJson } from "@/lib/client/http";
import { resumeCommand } from "@/lib/client/timeline/resume-command";
import type { SessionDetail } from "@/lib/model/api/sessions";
import { apiUrl } from "@/lib/model/api/url";
import type { SessionPageData } from "@/lib/model/session-page-data";

const DELETE = {
  title: "Delete this session?",
  description:
    "Its content and figures are removed for everyone. Nothing more of it is recorded, and importing it again does not bring it back.",
  verb: "Delete session",
  danger: true,
};

function DeleteSessionButton({ sessionId }: { sessionId: string }) {
  async function submit() {
    await sendJson("DELETE", "/api/v1/sessions/{id}", { id: sessionId });
    // A full load, which also empties the browser's cache of the session.
    location.replace("/sessions");
  }
  return (
    <ConfirmButton icon={Trash2} className="relative" dialog={{ ...DELETE, submit }}>
      <span className="max-sm:sr-only">Delete</span>
    </ConfirmButton>
  );
}

const EXPORTS = [
  { format: "markdown", label: "Markdown, for reading" },
  { format: "json", label: "JSON, with every record" },
] as const;

export function SessionActions({ session, initial }: { session: SessionDetail; initial: SessionPageData | undefined }) {
  const { me, isOwner } = useMe();
  return (
    <>
      <ShareButton sessionId={session.id} initial={initial?.sharing} />
      <CopyButton
        showLabel
        icon={SquareTerminal}
        label="Copy resume command"
        text={resumeCommand(session.id, session.cwd)}
      />
      <Popover icon={Download} label="Export" className="w-56 p-1">
        {(close) =>
          EXPORTS.map(({ format, label }) => (
            <a
              key={format}
              download
              href={apiUrl("/api/v1/sessions/{id}/export", { id: session.id, format })}
              className={MENU_ITEM}
              onClick={close}
            >
              {label}
            </a>
          ))
        }
      </Popover>
      {(me ? isOwner : initial?.isOwner) && <DeleteSessionButton sessionId={session.id} />}
    </>
  );
}
