"use client";

import { Trash2 } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/form-dialog";
import { sendJson } from "@/lib/client/http";

export function DeleteSessionButton({ sessionId }: { sessionId: string }) {
  const [asking, setAsking] = useState(false);

  async function remove() {
    await sendJson("DELETE", "/api/v1/sessions/{id}", { id: sessionId });
    // A full load, which also empties the browser's cache of the session.
    location.replace("/sessions");
  }
  return (
    <>
      <Button icon={Trash2} className="relative" onClick={() => setAsking(true)}>
        <span className="max-sm:sr-only">Delete</span>
      </Button>
      {asking && (
        <FormDialog
          danger
          title="Delete this session?"
          description="Its content and figures are removed for everyone. Nothing more of it is recorded, and importing it again does not bring it back."
          verb="Delete session"
          submit={remove}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
