"use client";

import { Card } from "@/components/ui/card";
import { CodeBlock } from "@/components/ui/code-block";
import { Form, type FormValues, numberOrNull, SaveRow, StoredFields } from "@/components/ui/form";
import { Field, Input, Textarea } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { QueryState } from "@/components/ui/query-state";
import { useMe } from "@/lib/client/accounts/use-me";
import { useAction, useApi } from "@/lib/client/use-api";
import { useEditSetting } from "@/lib/client/use-edit-setting";
import type { GuardRules } from "@/lib/model/guard-policy";

const PATH = "/api/v1/settings/guard";

function GuardForm(rules: GuardRules) {
  const { askAboveUsd, deniedModels } = rules;
  const edit = useEditSetting(PATH);
  const { isOwner } = useMe();
  const save = useAction((values: FormValues) =>
    edit({
      from: rules,
      to: {
        askAboveUsd: numberOrNull(values.askAboveUsd),
        deniedModels: values.deniedModels?.split(/[\s,]+/).filter(Boolean),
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
            hint="One model a line, by its full name. Dated, Bedrock, Vertex and [1m] spellings are denied with it. A session can still start on it."
          >
            <Textarea
              name="deniedModels"
              spellCheck={false}
              placeholder="claude-fable-5-2"
              defaultValue={deniedModels.join("\n")}
              className="font-mono text-xs"
            />
          </Field>
        </fieldset>
      </StoredFields>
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
