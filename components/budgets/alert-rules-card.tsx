"use client";

import { Card } from "@/components/ui/card";
import { changedFields, Form, type FormValues, numberOrNull, SaveRow, StoredFields } from "@/components/ui/form";
import { Checkbox, Field, Input } from "@/components/ui/input";
import { QueryState } from "@/components/ui/query-state";
import { sendJson } from "@/lib/client/http";
import { useAction, useApi } from "@/lib/client/use-api";
import type { AlertSettings } from "@/lib/model/api/alerts";

export const ALERT_SETTINGS_PATH = "/api/v1/settings/alerts";
export const useAlertSettings = () => useApi(ALERT_SETTINGS_PATH, {}, { live: false });

function AlertRulesForm({
  rewriteAboveUsd,
  denialsPerBurst,
  failedOpen,
  limitPercent,
  workaround,
  bypass,
}: AlertSettings) {
  const shown = { rewriteAboveUsd, denialsPerBurst, failedOpen, limitPercent, workaround, bypass };
  const save = useAction((values: FormValues) => {
    const wanted = {
      rewriteAboveUsd: numberOrNull(values.rewriteAboveUsd),
      denialsPerBurst: numberOrNull(values.denialsPerBurst),
      failedOpen: "failedOpen" in values,
      limitPercent: numberOrNull(values.limitPercent),
      workaround: "workaround" in values,
      bypass: "bypass" in values,
    };
    return sendJson("PATCH", ALERT_SETTINGS_PATH, changedFields(wanted, shown));
  });
  return (
    <Form action={save} className="max-w-sm">
      <StoredFields values={shown}>
        <Field
          label="Costly rewrite, in US dollars"
          hint="When the avoidable part of one cache write is more than this."
        >
          <Input name="rewriteAboveUsd" type="number" min="0.01" step="any" defaultValue={rewriteAboveUsd ?? ""} />
        </Field>
        <Field label="Burst of denials" hint="This many denied tool calls in one session within ten minutes.">
          <Input name="denialsPerBurst" type="number" min="2" defaultValue={denialsPerBurst ?? ""} />
        </Field>
        <Field
          label="Plan limit, in percent"
          hint="When this much of a 5-hour or weekly limit is used. Each person sees only their own."
        >
          <Input name="limitPercent" type="number" min="1" max="100" step="any" defaultValue={limitPercent ?? ""} />
        </Field>
        <Checkbox
          name="failedOpen"
          label="A guard crashed or timed out, and the action went ahead"
          defaultChecked={failedOpen}
        />
        <Checkbox name="workaround" label="A later call got what had been denied" defaultChecked={workaround} />
        <Checkbox name="bypass" label="A session bypasses permissions" defaultChecked={bypass} />
      </StoredFields>
      <SaveRow saved={save.isSuccess} />
    </Form>
  );
}

export function AlertRulesCard() {
  return (
    <Card
      title="Alert rules"
      description="Alerts show under Cost and on the overview. Empty a field to turn its rule off."
    >
      <QueryState query={useAlertSettings()}>{(settings) => <AlertRulesForm {...settings} />}</QueryState>
    </Card>
  );
}
