"use client";

import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Code, CodeBlock } from "@/components/ui/code-block";
import { Form } from "@/components/ui/form";
import { Field, Input } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { connectCommand, isPlainHttp } from "@/lib/client/accounts/connect-command";
import { useMe } from "@/lib/client/accounts/use-me";
import { sendJson } from "@/lib/client/http";
import { useAction } from "@/lib/client/use-api";
import { LoopbackNotice } from "./loopback-notice";

function Command({ origin, token }: { origin: string; token: string }) {
  return (
    <div className="flex flex-col gap-2">
      <p>
        Paste this into a terminal on that machine. It holds a token that sends events as you, and is shown only once.
      </p>
      <CodeBlock label="command" text={connectCommand(origin, token)} />
      <LoopbackNotice origin={origin} />
      {isPlainHttp(origin) && (
        <Notice tone="waiting">
          This server has no HTTPS, so the token and your sessions cross the network unencrypted.
        </Notice>
      )}
      <p className="text-muted text-xs">
        It needs Node 20.19 and curl; on Windows, use Git Bash. Sessions are recorded from then on, and no history is
        uploaded. Owners and reviewers can read them; other members see only their figures. To leave a folder out, run{" "}
        <Code>~/.hookscope/bin/hookscope config exclude FOLDER</Code>.
      </p>
    </div>
  );
}

export function ConnectCard({ publicUrl }: { publicUrl: string | undefined }) {
  const create = useAction(({ name }: { name: string }) =>
    sendJson("POST", "/api/v1/tokens", { scope: "ingest", name }),
  );
  return (
    <Card
      title="Connect a machine"
      description="One command installs the collector in Claude Code's settings."
      footer={
        useMe().isOwner && (
          <>
            On the machine that runs this server, <Code>hookscope install</Code> is enough.
          </>
        )
      }
    >
      {create.data ? (
        <Command origin={new URL(publicUrl || location.href).origin} token={create.data.token} />
      ) : (
        <Form action={create}>
          <div className="flex flex-wrap items-end gap-2">
            <Field label="Machine name" className="w-56">
              <Input name="name" defaultValue="Laptop" maxLength={100} required />
            </Field>
            <Button type="submit" variant="primary">
              Show the command
            </Button>
          </div>
        </Form>
      )}
    </Card>
  );
}
