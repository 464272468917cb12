"use client";

import { FlaskConical } from "lucide-react";
import { parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import type { FormEvent } from "react";
import { RebuildNotice } from "@/components/data/rebuild-notice";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Field, Input } from "@/components/ui/input";
import { Select } from "@/components/ui/select";

import { optionsOf } from "@/lib/display/format";
import { BEHAVIORS } from "@/lib/model/behavior";
import { RuleResults } from "./rule-results";

const PARSERS = {
  rule: parseAsString.withDefault(""),
  behavior: parseAsStringLiteral(BEHAVIORS).withDefault("deny"),
};
const LISTS = optionsOf({ deny: "Deny", ask: "Ask", allow: "Allow" });
const EXAMPLES = ["Bash(git push *)", "Read(.env*)", "Edit(/dist/**)", "mcp__*"];

export function RuleTester() {
  const [{ rule, behavior }, setValues] = useQueryStates(PARSERS, { history: "push" });
  function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    setValues({ rule: String(new FormData(event.currentTarget).get("rule")).trim() });
  }
  const examples = (
    <div className="flex flex-wrap justify-center gap-2">
      {EXAMPLES.map((example) => (
        <Button key={example} size="sm" className="font-mono" onClick={() => setValues({ rule: example })}>
          {example}
        </Button>
      ))}
    </div>
  );
  return (
    <>
      <Card>
        <form className="flex flex-wrap items-end gap-2" onSubmit={submit}>
          <Field label="List">
            <Select options={LISTS} value={behavior} onChange={(chosen) => setValues({ behavior: chosen })} />
          </Field>
          <Field label="Rule" className="flex-1 basis-48">
            <Input
              key={rule}
              name="rule"
              defaultValue={rule}
              required
              maxLength={2000}
              spellCheck={false}
              autoComplete="off"
              placeholder="Bash(npm test *)"
              className="font-mono"
            />
          </Field>
          <Button type="submit" variant="primary">
            Test rule
          </Button>
        </form>
      </Card>
      <RebuildNotice />
      {rule ? (
        <RuleResults rule={rule} behavior={behavior} />
      ) : (
        <Card>
          <EmptyState icon={FlaskConical} title="Try a rule before you add it" action={examples}>
            See which past calls it would have denied, asked about or allowed.
          </EmptyState>
        </Card>
      )}
    </>
  );
}
