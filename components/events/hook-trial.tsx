import { useTypedText } from "@/components/filters/text-filter";
import { Card } from "@/components/ui/card";
import { CopyButton } from "@/components/ui/copy-button";
import { Checkbox, Input } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { useEventFilters, useTrial } from "@/lib/client/events/use-event-params";
import { formatCount, plural } from "@/lib/display/format";
import type { ListedEvent } from "@/lib/model/api/events";

function settingsFor(events: string[], matcher: string | null, condition: string | null): string {
  const handler = {
    type: "command",
    if: condition ?? undefined,
    command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/my-hook.sh',
  };
  const group = { matcher: matcher ?? undefined, hooks: [handler] };
  const names = events.length > 0 ? events : ["PreToolUse"];
  return JSON.stringify({ hooks: Object.fromEntries(names.map((event) => [event, [group]])) }, null, 2);
}

function tally(rows: ListedEvent[]): string {
  const count = (fires: boolean | null) => rows.filter((row) => row.fires === fires).length;
  const unknown = count(null) > 0 ? `, and perhaps on ${formatCount(count(null))} more` : "";
  return `Fires on ${formatCount(count(true))} of the ${plural(rows.length, "event")} below${unknown}.`;
}

interface SettingProps {
  label: string;
  example: string;
  value: string | null;
  onChange: (value: string | null) => void;
}

function SettingInput({ label, example, ...text }: SettingProps) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: Input is the control.
    <label className="flex items-center gap-1.5 font-mono text-xs max-sm:w-full">
      <span className="max-sm:w-14">{label}</span>
      <Input
        placeholder={example}
        spellCheck={false}
        autoCapitalize="off"
        className="w-48 flex-1"
        {...useTypedText(text)}
      />
    </label>
  );
}

/** Tries a matcher and an `if` on the listed events. */
export function HookTrial({ rows, mistakes }: { rows: ListedEvent[] | undefined; mistakes: string[] }) {
  const [{ matcher, if: condition, onlyFiring }, setTrial] = useTrial();
  const [{ event }] = useEventFilters();
  const isSet = Boolean(matcher || condition);
  return (
    <Card flush>
      <fieldset aria-label="Try a hook" className="flex min-w-0 flex-wrap items-center gap-x-3 gap-y-2 px-4 py-2">
        <span className="font-semibold">Try a hook</span>
        <SettingInput
          label="matcher"
          example="Edit|Write"
          value={matcher}
          onChange={(matcher) => setTrial({ matcher })}
        />
        <SettingInput
          label="if"
          example="Bash(git push *)"
          value={condition}
          onChange={(text) => setTrial({ if: text })}
        />
        {isSet ? (
          <>
            <Checkbox
              label="Only where it fires"
              checked={!!onlyFiring}
              onChange={({ target }) => setTrial({ onlyFiring: target.checked || null })}
            />
            <span className="flex-1 basis-56 text-muted">{rows?.[0]?.fires !== undefined && tally(rows)}</span>
            <CopyButton showLabel size="sm" label="Copy as settings" text={settingsFor(event, matcher, condition)} />
          </>
        ) : (
          <span className="text-muted">See which events it would fire on.</span>
        )}
      </fieldset>
      {matcher && !condition && event.length === 0 && (
        <p className="px-4 pb-2 text-muted text-xs">
          Some events, such as Stop, ignore a matcher. Filter by the event that your hook is for.
        </p>
      )}
      {mistakes.map((mistake) => (
        <div key={mistake} className="px-4 pb-2">
          <Notice tone="waiting">{mistake}</Notice>
        </div>
      ))}
    </Card>
  );
}
