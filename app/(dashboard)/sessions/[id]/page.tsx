import type { Metadata } from "next";
import { headers } from "next/headers";
import { preload } from "react-dom";
import { SessionPage } from "@/components/session/session-page";
import { apiUrl } from "@/lib/model/api/url";
import { getDb } from "@/lib/server/db";
import { getPageData } from "@/lib/server/reads/timeline/get-page-data";
import { authorize } from "@/lib/server/team/authorize";

/** The page renders its own title, which follows the session's. One from here could arrive later and replace it. */
export const metadata: Metadata = { title: null };

interface Props {
  params: Promise<{ id: string }>;
  searchParams: Promise<object>;
}

export default async function Page({ params, searchParams }: Props) {
  const id = decodeURIComponent((await params).id);
  const request = new Request("http://localhost", { headers: await headers() });
  // A link to a row, a filter or a zoom does not open on the first rows.
  const withSpans = Object.keys(await searchParams).length === 0;
  const initial = await authorize(getDb(), request, "read")
    .then(({ viewer }) => getPageData(getDb(), viewer, id, { withSpans }))
    // The page then asks the API, which reports the fault and lets the reader try again.
    .catch(() => undefined);

  // On a whole page load, the other spans come while the scripts do, and not after them.
  if (initial?.timeline?.more !== false && request.headers.get("accept")?.includes("text/html")) {
    const rest = apiUrl("/api/v1/sessions/{id}/timeline/changes", { id, since: initial?.timeline?.since });
    preload(rest, { as: "fetch", crossOrigin: "anonymous", fetchPriority: "low" });
  }
  // React passes on one string several times faster than hundreds of objects.
  return <SessionPage key={id} id={id} initialJson={JSON.stringify(initial)} />;
}
