import { TriangleAlert } from "lucide-react";
import { Card } from "@/components/ui/card";
import { Code } from "@/components/ui/code-block";
import type { Hooks } from "@/lib/model/api/hooks";

export function SetupMistakes({ hooks: { items, settingsProblems } }: { hooks: Hooks }) {
  const mistakes = [
    ...items.flatMap(({ event, command, registrations, mistakes, suggestion }) => {
      const told = mistakes.map(({ message }) => message);
      // Its mistakes are to be mended first, and its panel has the suggestion too.
      if (suggestion && told.length === 0) told.push(`It failed open. ${suggestion}`);
      return told.map((message) => ({ what: command, where: [event, registrations[0]?.path], message }));
    }),
    ...settingsProblems.map(({ path, rule, message }) => ({
      what: rule ?? path,
      where: rule ? ["Rule", path] : [],
      message,
    })),
  ];
  if (mistakes.length === 0) return null;
  return (
    <Card flush title="Configuration mistakes">
      <ul>
        {mistakes.map(({ what, where, message }) => (
          <li key={`${what} ${where} ${message}`} className="flex gap-2 border-t px-4 py-2">
            <TriangleAlert className="h-5 w-3.5 shrink-0 text-waiting" />
            <div className="wrap-anywhere min-w-0">
              <Code>{what.length > 200 ? `${what.slice(0, 200)}…` : what}</Code> {message}
              <div className="text-muted text-xs">{where.filter(Boolean).join(" · ")}</div>
            </div>
          </li>
        ))}
      </ul>
    </Card>
  );
}
