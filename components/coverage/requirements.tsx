"use client";

import { ShieldCheck } from "lucide-react";
import { ConfirmButton } from "@/components/ui/form-dialog";
import { Field, Input } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { Select } from "@/components/ui/select";
import { useMe } from "@/lib/client/accounts/use-me";
import { sendJson } from "@/lib/client/http";
import { useApi } from "@/lib/client/use-api";
import { formatDate, formatProject } from "@/lib/display/format";
import type { CoveredItem, Requirement } from "@/lib/model/api/coverage";
import { NO_VALUE } from "@/lib/model/facet";

const PATH = "/api/v1/coverage/required";

function ProjectSelect({ projects }: Pick<CoveredItem, "projects">) {
  const recorded = useApi("/api/v1/facets", { facet: "project" }).data?.items.map(({ value }) => value) ?? [];
  const names = [...new Set([...(projects ?? []), ...recorded])].flatMap((name) =>
    name && name !== NO_VALUE ? name : [],
  );
  const options = [{ value: "", label: "Every project" }, ...names.map((name) => ({ value: name, label: name }))];
  return <Select name="project" options={options} defaultValue={projects?.[0] ?? ""} />;
}

export function RequireButton({ item: { id, projects, required } }: { item: CoveredItem }) {
  if (!useMe().isOwner || required.some(({ project }) => project === null)) return null;
  return (
    <ConfirmButton
      icon={ShieldCheck}
      dialog={{
        title: "Mark as required",
        description: "From now on, each session that runs without it raises an alert.",
        verb: "Require",
        submit: ({ name, project }) => sendJson("PUT", PATH, { id, required: true, name, project: project || null }),
        children: (
          <>
            <Field
              label="Name"
              hint="Alerts and the webhook use it in place of the rule or command. Everyone can see it."
            >
              <Input name="name" maxLength={100} placeholder="Production guard" />
            </Field>
            <Field label="Required in">
              <ProjectSelect projects={projects} />
            </Field>
          </>
        ),
      }}
    >
      {required.length > 0 ? "Require elsewhere" : "Require"}
    </ConfirmButton>
  );
}

export function RequirementNotice({ requirement: { id, project, name, since } }: { requirement: Requirement }) {
  const where = project === null ? "every project" : formatProject(project);
  const remove = useMe().isOwner && (
    <ConfirmButton
      size="sm"
      dialog={{
        title: "Stop requiring it",
        description: `Sessions in ${where} that run without it will raise no alert.`,
        verb: "Stop requiring",
        submit: () => sendJson("PUT", PATH, { id, required: false, project }),
      }}
    >
      Stop requiring
    </ConfirmButton>
  );
  return (
    <Notice tone="accent" title={name} action={remove}>
      Required in {where} since {formatDate(since)}.
    </Notice>
  );
}
