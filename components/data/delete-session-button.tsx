"use client";

import { Trash2 } from "lucide-react";
import { ConfirmButton } from "@/components/ui/form-dialog";
import { sendJson } from "@/lib/client/http";

const DELETE = {
  title: "Delete this session?",
  description:
    "Its content and figures are removed for everyone. Nothing more of it is recorded, and importing it again does not bring it back.",
  verb: "Delete session",
  danger: true,
};

export function DeleteSessionButton({ sessionId }: { sessionId: string }) {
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
