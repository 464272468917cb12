"use client";

import { useState } from "react";
import { Card } from "@/components/ui/card";
import { Form, type FormValues, SaveRow, StoredFields } from "@/components/ui/form";
import { FormDialog } from "@/components/ui/form-dialog";
import { Field, Input } from "@/components/ui/input";
import { QueryState } from "@/components/ui/query-state";
import { useMe } from "@/lib/client/accounts/use-me";
import { getJson } from "@/lib/client/http";
import { useAction, useApi } from "@/lib/client/use-api";
import { useEditSetting } from "@/lib/client/use-edit-setting";
import { plural } from "@/lib/display/format";
import type { Retention, RetentionEffect } from "@/lib/model/api/data";
import { MAX_RETENTION_DAYS } from "@/lib/model/limits";

const PATH = "/api/v1/settings/retention";

const PERIODS = [
  {
    name: "contentDays",
    label: "Days to keep content",
    hint: "Prompts, responses, commands, tool output, titles and reasons. Timelines and costs remain without their text.",
  },
  {
    name: "figuresDays",
    label: "Days to keep figures",
    hint: "After this long without activity a session is removed whole, and leaves every total.",
  },
] as const;

function describeEffect({ losingContent, removed }: RetentionEffect): string {
  const effects = [
    losingContent > 0 && `removes content from ${plural(losingContent, "session")}`,
    removed > 0 && `deletes ${plural(removed, "session")}`,
  ];
  return `This ${effects.filter(Boolean).join(" and ")} now. Importing again does not bring anything back.`;
}

function RetentionForm({ saved }: { saved: Retention }) {
  const { isOwner } = useMe();
  const [asking, setAsking] = useState<{ retention: Retention; effect: RetentionEffect }>();
  const [isSaved, setSaved] = useState(false);
  const edit = useEditSetting(PATH);
  const save = (retention: Retention) => edit({ from: saved, to: retention }).then(() => setSaved(true));
  const review = useAction(async ({ contentDays, figuresDays }: FormValues) => {
    setSaved(false);
    const retention = { contentDays: Number(contentDays) || null, figuresDays: Number(figuresDays) || null };
    const effect = await getJson("/api/v1/settings/retention/preview", retention);
    if (effect.losingContent + effect.removed > 0) setAsking({ retention, effect });
    else await save(retention);
  });
  return (
    <>
      <Form action={review} className="max-w-xl">
        <StoredFields values={saved}>
          {PERIODS.map(({ name, label, hint }) => (
            <Field key={name} label={label} hint={hint}>
              <Input
                name={name}
                type="number"
                min={1}
                max={MAX_RETENTION_DAYS}
                placeholder="For ever"
                defaultValue={saved[name] ?? ""}
                readOnly={!isOwner}
                className="w-32"
              />
            </Field>
          ))}
        </StoredFields>
        {isOwner && <SaveRow saved={isSaved} note="Saved. It applies now and then every hour." />}
      </Form>
      {asking && (
        <FormDialog
          danger
          title="Delete older data?"
          description={describeEffect(asking.effect)}
          verb="Save and delete"
          submit={() => save(asking.retention)}
          onClose={() => setAsking(undefined)}
        />
      )}
    </>
  );
}

export function RetentionCard() {
  return (
    <Card title="Retention" description="Nothing expires unless an owner sets a period.">
      <QueryState query={useApi(PATH, {}, { live: false })}>
        {(retention) => <RetentionForm saved={retention} />}
      </QueryState>
    </Card>
  );
}
