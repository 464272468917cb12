"use client";

import { ApplyPatterns } from "@/components/settings/apply-patterns";
import { Card } from "@/components/ui/card";
import { Form, SaveRow, StoredFields } from "@/components/ui/form";
import { Field, Textarea } from "@/components/ui/input";
import { QueryState } from "@/components/ui/query-state";
import { useMe } from "@/lib/client/accounts/use-me";
import { useAction, useApi } from "@/lib/client/use-api";
import { useEditSetting } from "@/lib/client/use-edit-setting";
import type { CapturePolicy } from "@/lib/model/api/collector";

const PATH = "/api/v1/settings/capture";

const LEVELS = [
  { value: "full", label: "Full", meaning: "Prompts, responses, commands and tool output, with secrets masked." },
  {
    value: "metadata",
    label: "Metadata only",
    meaning: "Times, tool names, outcomes, tokens and costs, without their text.",
  },
];

function CaptureForm({ policy }: { policy: CapturePolicy }) {
  const { isOwner } = useMe();
  const edit = useEditSetting(PATH);
  const save = useAction(({ capture, patterns = "" }: { capture: CapturePolicy["capture"]; patterns?: string }) =>
    edit({
      from: policy,
      to: {
        capture,
        patterns: patterns
          .split(/\r?\n/)
          .map((line) => line.trim())
          .filter(Boolean),
      },
    }),
  );
  return (
    <Form action={save} className="max-w-xl">
      <StoredFields values={policy}>
        <fieldset disabled={!isOwner} className="flex flex-col gap-2">
          <legend className="mb-1 font-medium text-xs">Level</legend>
          {LEVELS.map(({ value, label, meaning }) => (
            <label
              key={value}
              className="grid grid-cols-[auto_1fr] items-center gap-x-2.5 rounded-md border px-3 py-2 has-checked:border-accent/50"
            >
              <input
                type="radio"
                name="capture"
                value={value}
                defaultChecked={policy.capture === value}
                className="size-3.5 accent-accent"
              />
              <span className="font-medium">{label}</span>
              <span className="col-start-2 text-muted">{meaning}</span>
            </label>
          ))}
        </fieldset>
        {isOwner && (
          <Field
            label="More to mask"
            hint="One regular expression a line, in RE2 syntax. Common keys, tokens and passwords are always masked. Everyone can read these patterns, so do not spell out a secret."
          >
            <Textarea
              name="patterns"
              rows={4}
              spellCheck={false}
              placeholder="CUST-\d{8}"
              defaultValue={policy.patterns.join("\n")}
              className="font-mono text-xs"
            />
          </Field>
        )}
      </StoredFields>
      {isOwner && <SaveRow saved={save.isSuccess} note="Saved. It applies to what arrives from now on." />}
    </Form>
  );
}

export function CaptureCard() {
  const { isOwner } = useMe();
  return (
    <Card
      title="Capture"
      description="An owner sets the most that is recorded. Anyone can send less from their own machine."
    >
      <QueryState query={useApi(PATH, {}, { live: false })}>
        {(policy) => (
          <>
            <CaptureForm policy={policy} />
            {isOwner && <ApplyPatterns patterns={policy.patterns} />}
          </>
        )}
      </QueryState>
    </Card>
  );
}
