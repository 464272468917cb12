"use client";

import { EyeOff } from "lucide-react";
import { Card } from "@/components/ui/card";
import { Link } from "@/components/ui/link";
import { QueryState } from "@/components/ui/query-state";
import { useBlindSpots } from "@/lib/client/blocks/use-block-filters";
import { useFilters } from "@/lib/client/use-filters";
import { plural } from "@/lib/display/format";
import type { BlindSpots as Counts } from "@/lib/model/api/blocks";
import { GAP_LABELS, type SessionGap } from "@/lib/model/session-status";

interface BlindSpot {
  key: keyof Counts;
  thing: string;
  what: string;
  why: string;
  /** The page that lists them. */
  page?: { path: string; gap?: SessionGap };
}

const inSessions = (gap: SessionGap, why: string): BlindSpot => ({
  key: gap,
  thing: "session",
  what: GAP_LABELS[gap],
  why,
  page: { path: "/sessions", gap },
});

const BLIND_SPOTS: BlindSpot[] = [
  {
    key: "failedOpen",
    thing: "guard run",
    what: "failed open",
    why: "The actions went ahead unchecked.",
    page: { path: "/hooks" },
  },
  inSessions("bypassing", "Calls ran without being asked about."),
  inSessions("hooksDisabled", "Their guards did not run."),
  inSessions("settingsRejected", "The rules and guards in that file did not apply."),
  inSessions("withMods", "A mod that crashes lets the call through, and leaves no trace."),
  { key: "droppedEvents", thing: "event", what: "dropped by collectors", why: "Blocks among them are lost." },
  { key: "silentCollectors", thing: "collector", what: "silent for three days", why: "Idle, offline or switched off." },
  { key: "waitingEvents", thing: "event", what: "not yet sent", why: "Blocks among them will show later." },
  inSessions("withoutTranscript", "Some denials show only there."),
  inSessions("withoutHooks", "Imported, or the collector did not run."),
  inSessions("withoutSnapshot", "Their rules cannot be named."),
];

function BlindSpotItem({ spot: { thing, what, why, page }, count }: { spot: BlindSpot; count: number }) {
  const { hrefWith } = useFilters();
  return (
    <li className="flex gap-2">
      <EyeOff className="h-5 w-3.5 shrink-0 text-waiting" />
      <div>
        {page ? (
          <Link href={hrefWith(page.path, { gap: page.gap })} className="link font-medium">
            {plural(count, thing)}
          </Link>
        ) : (
          <span className="font-medium">{plural(count, thing)}</span>
        )}{" "}
        {what}
        <div className="text-muted text-xs">{why}</div>
      </div>
    </li>
  );
}

export function BlindSpots() {
  const query = useBlindSpots();
  return (
    <Card
      title="What this page cannot see"
      footer="Never counted: machines without the collector, and crashes of a mod (a plugin's in-process guard), which leave no trace."
    >
      <QueryState
        query={query}
        isEmpty={(counts) => BLIND_SPOTS.every(({ key }) => counts[key] === 0)}
        empty={
          <p className="text-muted">
            {query.data?.sessions
              ? `No known gaps in ${plural(query.data.sessions, "session")}.`
              : "No session was recorded in this period."}
          </p>
        }
      >
        {(counts) => (
          <ul className="flex flex-col gap-2">
            {BLIND_SPOTS.filter(({ key }) => counts[key] > 0).map((spot) => (
              <BlindSpotItem key={spot.key} spot={spot} count={counts[spot.key]} />
            ))}
          </ul>
        )}
      </QueryState>
    </Card>
  );
}
