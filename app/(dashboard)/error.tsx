"use client";

import { TriangleAlert } from "lucide-react";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";

/** A page that throws leaves the sidebar standing. A reload also mends a tab that is older than the server. */
export default function PageError({ error }: { error: Error & { digest?: string } }) {
  return (
    <EmptyState
      icon={TriangleAlert}
      title="This page could not be shown"
      action={<Button onClick={() => location.reload()}>Reload</Button>}
    >
      {/* React keeps a server's own message from the browser, and gives a digest in its place. */}
      {error.digest ? "The server failed, and its log has the cause." : error.message}
    </EmptyState>
  );
}
