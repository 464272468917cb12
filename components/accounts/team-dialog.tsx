"use client";

import { FormDialog } from "@/components/ui/form-dialog";
import { Field, Input } from "@/components/ui/input";
import { NameInput } from "@/components/ui/name-input";
import { sendJson } from "@/lib/client/http";
import { parseDay, toDay } from "@/lib/common/calendar";
import { formatDate } from "@/lib/display/format";
import type { PersonRow } from "@/lib/model/api/accounts";
import { MAX_TEAM_CHARS, NO_TEAM } from "@/lib/model/team";

export const TEAM_SOURCES: Record<NonNullable<PersonRow["teamSource"]>, string> = {
  owner: "set by an owner",
  attribute: "from telemetry",
  provider: "from sign-in groups",
};

function History({ memberships }: Pick<PersonRow, "memberships">) {
  const moves = memberships.filter(({ team }, at) => at === 0 || team !== memberships[at - 1]?.team);
  if (moves.length < 2) return null;
  return (
    <ul aria-label="Their teams so far" className="text-muted text-xs">
      {moves.toReversed().map(({ team, from }) => (
        <li key={from} className="wrap-anywhere">
          {from ? `From ${formatDate(from)}` : "Before that"}: {team ?? NO_TEAM}
        </li>
      ))}
    </ul>
  );
}

export function TeamDialog({ person, onClose }: { person: PersonRow; onClose: () => void }) {
  const { id, name, team, teamSource, memberships } = person;
  const submit = (values: { team: string; teamFrom: string }) =>
    sendJson("PATCH", "/api/v1/people/{id}", {
      id,
      team: values.team.trim() || null,
      teamFrom: parseDay(values.teamFrom)?.toISOString(),
    });
  const description =
    team && teamSource
      ? `They are in ${team}, ${TEAM_SOURCES[teamSource]}. A move leaves their earlier use where it is.`
      : memberships.length > 0
        ? "They are in no team. A move leaves their earlier use where it is."
        : "Their first team also takes their earlier use, unless you give a day.";
  return (
    <FormDialog title={`Team of ${name}`} description={description} verb="Save" submit={submit} onClose={onClose}>
      <Field label="Team" hint="Pick one or name a new one. Empty leaves it to their telemetry or sign-in groups.">
        <NameInput
          kind="team"
          name="team"
          maxLength={MAX_TEAM_CHARS}
          defaultValue={teamSource === "owner" ? (team ?? "") : ""}
        />
      </Field>
      <Field label="From" hint="Empty is now. An earlier day moves their use since then.">
        <Input name="teamFrom" type="date" max={toDay(new Date())} />
      </Field>
      <History memberships={memberships} />
    </FormDialog>
  );
}
