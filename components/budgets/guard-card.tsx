"use client";

import { Card } from "@/components/ui/card";
import { CodeBlock } from "@/components/ui/code-block";
import { Form, type FormValues, numberOrNull, SaveRow, StoredFields } from "@/components/ui/form";
import { Field, Input, Textarea } from "@/components/ui/input";
import { Notice, Warnings } from "@/components/ui/notice";
import { QueryState } from "@/components/ui/query-state";
import { useMe } from "@/lib/client/accounts/use-me";
import { useAction, useApi } from "@/lib/client/use-api";
import { useEditSetting } from "@/lib/client/use-edit-setting";
import { useKnownNames } from "@/lib/client/use-names";
import { formatModel } from "@/lib/display/format";
import type { GuardRules } from "@/lib/model/guard-policy";

const PATH = "/api/v1/settings/guard";

function KnownModels() {
  const names = useKnownNames("model")?.map(({ value }) => formatModel(value));
  return (
    <details className="text-xs">
      <summary className="font-medium">Known models</summary>
      <p className="wrap-anywhere mt-1 text-muted">{names?.join(", ")}</p>
    </details>
  );
}

function GuardForm({ warnings, ...rules }: GuardRules & { warnings?: string[] }) {
  const { askAboveUsd, deniedModels } = rules;
  const edit = useEditSetting(PATH);
  const { isOwner } = useMe();
  const save = useAction((values: FormValues) =>
    edit({
      from: rules,
      to: {
        askAboveUsd: numberOrNull(values.askAboveUsd),
        deniedModels: values.deniedModels?.split(/[\n,]/).flatMap((line) => line.trim() || []),
      },
    }),
  );
  return (
    <Form action={save} className="max-w-xl">
      <StoredFields values={rules}>
        <fieldset disabled={!isOwner} className="flex min-w-0 flex-col gap-3">
          <Field
            label="Ask above, in US dollars"
            hint="Compared with Claude Code's estimate for the switch. Empty never asks."
          >
            <Input
              name="askAboveUsd"
              type="number"
              min="0"
              step="any"
              defaultValue={askAboveUsd ?? ""}
              className="w-40"
            />
          </Field>
          <Notice title="An ask is a refusal in /config and with -p">
            Only the interactive /model command can show the question. A switch that an SDK host makes is never asked
            about.
          </Notice>
          <Field
            label="Deny switching to"
            hint="One a line: a model, such as Opus 4.8, or a whole family, such as opus. Dated, Bedrock, Vertex and [1m] spellings are denied with it. A session can still start on it."
          >
            <Textarea
              name="deniedModels"
              spellCheck={false}
              placeholder="claude-fable-5-2"
              defaultValue={deniedModels.join("\n")}
              className="font-mono text-xs"
            />
          </Field>
          <KnownModels />
        </fieldset>
      </StoredFields>
      <Warnings warnings={warnings} />
      {isOwner && <SaveRow saved={save.isSuccess} note="Saved. Each machine gets it when its collector next sends." />}
    </Form>
  );
}

export function GuardCard() {
  return (
    <>
      <Card
        title="Switch guard"
        description="Shows the cost before a model switch and on a cold resume. Each person turns it on for their machine, once it is connected."
      >
        <CodeBlock text="~/.hookscope/bin/hookscope install --guard" />
      </Card>
      <Card title="Policy" description="With none, the guard only shows the cost. If it fails, the switch goes ahead.">
        <QueryState query={useApi(PATH, {}, { live: false })}>{(rules) => <GuardForm {...rules} />}</QueryState>
      </Card>
    </>
  );
}
