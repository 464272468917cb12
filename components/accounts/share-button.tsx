"use client";

import { Users } from "lucide-react";
import { useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/form-dialog";
import { sendJson } from "@/lib/client/http";
import { useApi } from "@/lib/client/use-api";
import type { Sharing } from "@/lib/model/api/accounts";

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
  const [asking, setAsking] = useState(false);
  if (!data?.mayChange) return data?.shared ? <Badge icon={Users}>Shared with the team</Badge> : null;
  return (
    <>
      <Button icon={Users} aria-pressed={data.shared} onClick={() => setAsking(true)}>
        {data.shared ? "Shared" : "Share"}
      </Button>
      {asking && (
        <FormDialog
          {...(data.shared ? WITHDRAW : SHARE)}
          submit={() => sendJson("PUT", PATH, { id: sessionId, shared: !data.shared })}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
