"use client";

import { Link2, Users } from "lucide-react";
import { Badge } from "@/components/ui/badge";
import { CopyButton } from "@/components/ui/copy-button";
import { ConfirmButton } from "@/components/ui/form-dialog";
import { sendJson } from "@/lib/client/http";
import { useApi } from "@/lib/client/use-api";
import { sessionHref } from "@/lib/display/links";
import type { Sharing } from "@/lib/model/api/accounts";

const PRIVATE = "This session is private. Only its person, reviewers and owners can read it until it is shared.";

export function CopyLinkButton({ sessionId, spanId }: { sessionId: string; spanId: string }) {
  const isPrivate = useSharing(sessionId)?.shared === false;
  return (
    <CopyButton
      icon={Link2}
      size="md"
      label={`Copy link to this row${isPrivate ? " (private session)" : ""}`}
      note={isPrivate ? PRIVATE : undefined}
      text={window.location.origin + sessionHref(sessionId, spanId)}
    />
  );
}

const SHARE = {
  title: "Share with the team?",
  description:
    "Everyone who can sign in will be able to read this session's prompts, responses and tool output, including what is added later.",
  verb: "Share",
};
const WITHDRAW = {
  title: "Stop sharing?",
  description: "Other members will see only its figures. Reviewers and owners can still read it.",
  verb: "Stop sharing",
};

const PATH = "/api/v1/sessions/{id}/sharing";

export const useSharing = (id: string, initial?: Sharing) =>
  useApi(PATH, { id }, { live: false, keepPrevious: false, initial }).data;

export function ShareButton({ sessionId, initial }: { sessionId: string; initial?: Sharing }) {
  const data = useSharing(sessionId, initial);
  if (!data?.mayChange) return data?.shared ? <Badge icon={Users}>Shared with the team</Badge> : null;
  const submit = () => sendJson("PUT", PATH, { id: sessionId, shared: !data.shared });
  return (
    <ConfirmButton icon={Users} aria-pressed={data.shared} dialog={{ ...(data.shared ? WITHDRAW : SHARE), submit }}>
      {data.shared ? "Shared" : "Share"}
    </ConfirmButton>
  );
}
