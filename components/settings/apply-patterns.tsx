import { useQuery } from "@tanstack/react-query";
import { Code } from "@/components/ui/code-block";
import { ConfirmButton } from "@/components/ui/form-dialog";
import { getJson, sendJson } from "@/lib/client/http";
import { formatDateTime, formatExact, plural } from "@/lib/display/format";
import type { RedactionPass } from "@/lib/model/api/redaction";

const PATH = "/api/v1/settings/capture/apply";
const POLL_MS = 1000;

function progressOf({ finishedAt, sessions, done, failed }: RedactionPass): string {
  if (!finishedAt) return `Masking: ${formatExact(done)} of ${plural(Math.max(sessions, done), "session")} done.`;
  const failures = failed > 0 ? ` ${plural(failed, "session")} could not be rewritten; the server's log says why.` : "";
  return `Applied to ${plural(done, "session")} on ${formatDateTime(finishedAt)}.${failures}`;
}

/** Applies the saved patterns to the past. The dialog lists them, as the form above may hold unsaved ones. */
export function ApplyPatterns({ patterns }: { patterns: string[] }) {
  const pass = useQuery({
    queryKey: [PATH],
    queryFn: () => getJson(PATH, {}),
    refetchInterval: ({ state }) => (state.data?.pass?.finishedAt === null ? POLL_MS : false),
  }).data?.pass;
  const dialog = {
    title: "Mask stored sessions?",
    description: `Whatever the built-in rules${patterns.length > 0 ? " and these saved patterns" : ""} match is replaced in every stored session. It cannot be undone.`,
    verb: "Mask stored sessions",
    danger: true,
    submit: () => sendJson("POST", PATH, {}),
    children: (
      <div className="flex flex-wrap gap-1.5 empty:hidden">
        {[...new Set(patterns)].map((pattern) => (
          <Code key={pattern}>{pattern}</Code>
        ))}
      </div>
    ),
  };
  return (
    <div className="mt-4 flex max-w-xl flex-wrap items-center gap-x-3 gap-y-2 border-t pt-4">
      <ConfirmButton dialog={dialog}>Apply to stored sessions</ConfirmButton>
      <output className="text-muted">{pass ? progressOf(pass) : "Masks the past with the saved patterns."}</output>
    </div>
  );
}
