"use client";

import { useState } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { FormDialog } from "@/components/ui/form-dialog";
import { Field, Input } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { QueryState } from "@/components/ui/query-state";
import { errorMessage, sendJson } from "@/lib/client/http";
import { useAction } from "@/lib/client/use-api";
import { ALERT_SETTINGS_PATH, useAlertSettings } from "./alert-rules-card";

const setWebhook = (webhookUrl: string | null = null) => sendJson("PATCH", ALERT_SETTINGS_PATH, { webhookUrl });

export function WebhookCard() {
  const [dialog, setDialog] = useState<"set" | "remove" | null>(null);
  const sendTest = useAction(() => sendJson("POST", "/api/v1/settings/alerts/test", {}));
  function onClose() {
    setDialog(null);
    sendTest.reset();
  }
  return (
    <Card
      title="Webhook"
      description="Posts each alert to Slack, Microsoft Teams or Discord, or as JSON to any other address. Messages hold names and figures, never prompt text."
    >
      <QueryState query={useAlertSettings()} className="flex flex-col gap-3">
        {({ webhookHost }) => (
          <>
            <div className="flex flex-wrap items-center gap-2">
              <p className="mr-auto">
                {webhookHost ? `Alerts go to ${webhookHost}.` : "None is set, so nothing leaves this server."}
              </p>
              {webhookHost && (
                <Button disabled={sendTest.isPending} onClick={() => sendTest.mutate()}>
                  Send a test
                </Button>
              )}
              <Button onClick={() => setDialog("set")}>{webhookHost ? "Replace" : "Add webhook"}</Button>
              {webhookHost && <Button onClick={() => setDialog("remove")}>Remove</Button>}
            </div>
            {sendTest.error && <Notice tone="failed">{errorMessage(sendTest.error)}</Notice>}
            {sendTest.isSuccess && <output className="text-muted">The webhook took the test message.</output>}
          </>
        )}
      </QueryState>
      {dialog === "set" && (
        <FormDialog title="Webhook" verb="Save" submit={({ url }) => setWebhook(url)} onClose={onClose}>
          <Field label="Address" hint="It is a secret, so only its host is shown afterwards.">
            <Input name="url" type="url" required autoComplete="off" placeholder="https://hooks.slack.com/services/…" />
          </Field>
        </FormDialog>
      )}
      {dialog === "remove" && (
        <FormDialog danger title="Remove the webhook?" verb="Remove" submit={() => setWebhook()} onClose={onClose} />
      )}
    </Card>
  );
}
