"use client";

import PageError from "./(dashboard)/error";

/** For the pages outside the dashboard, and for its frame. */
export default function RootError({ error }: { error: Error }) {
  return (
    <main className="h-dvh">
      <h1 className="sr-only">Error</h1>
      <PageError error={error} />
    </main>
  );
}
