"use client";

import { Link2 } from "lucide-react";
import { CopyButton } from "@/components/ui/copy-button";
import { sessionHref } from "@/lib/client/links";
import { useSharing } from "./share-button";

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
