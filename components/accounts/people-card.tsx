"use client";

import { ChevronDown, UserPlus } from "lucide-react";
import { useState } from "react";
import type { Column } from "@/components/table/column";
import { TableCard } from "@/components/table/table-card";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/form-dialog";
import { MENU_ITEM, Popover } from "@/components/ui/popover";
import { useMe } from "@/lib/client/accounts/use-me";
import { sendJson } from "@/lib/client/http";
import { useCursorList } from "@/lib/client/use-api";
import { formatDate, sentenceCase } from "@/lib/display/format";
import type { OneTimeLink, PersonRow } from "@/lib/model/api/accounts";
import type { Input } from "@/lib/model/api/routes";
import { LoopbackNotice } from "./loopback-notice";
import { DeletePersonDialog, EditPersonDialog, InviteDialog, SuspendDialog } from "./person-dialogs";
import { SecretDialog } from "./secret-dialog";
import { TEAM_SOURCES, TeamDialog } from "./team-dialog";

type Task = "edit" | "team" | "link" | "reset" | "suspend" | "delete";

const STATES = {
  active: "Active",
  invited: <Badge tone="accent">Invited</Badge>,
  added: <span className="text-muted">Not signed in yet</span>,
  suspended: <Badge tone="waiting">Suspended</Badge>,
};

const COLUMNS: Column<PersonRow>[] = [
  {
    header: "Email",
    grow: true,
    cell: ({ email, state }) => (
      <>
        {/* A phone has no room for the status column. */}
        {state === "suspended" && <span className="mr-1.5 sm:hidden">{STATES.suspended}</span>}
        {email}
      </>
    ),
  },
  {
    header: "Name",
    hideBelow: "md",
    className: "max-w-56 truncate",
    cell: ({ name, email }) => (name === email ? "" : name),
  },
  {
    header: "Team",
    hideBelow: "sm",
    className: "max-w-64 truncate",
    cell: ({ team, teamSource }) => (
      <>
        {team}
        {teamSource && teamSource !== "owner" && (
          <span className="ml-1.5 text-muted text-xs">{TEAM_SOURCES[teamSource]}</span>
        )}
      </>
    ),
  },
  {
    header: "Role",
    cell: ({ role }) => (role === "reported" ? <span className="text-muted">No access</span> : sentenceCase(role)),
  },
  { header: "Status", hideBelow: "sm", cell: ({ role, state }) => role !== "reported" && STATES[state] },
];

function tasksFor({ role, state, holdsServer }: PersonRow, isMe: boolean): [Task, string][] {
  if (role === "reported")
    return [
      ["team", "Set team"],
      ["delete", "Delete"],
    ];
  const tasks: [Task, string][] = [
    ["edit", "Edit"],
    ["team", "Set team"],
  ];
  if (state === "active") tasks.push(["reset", "Reset password"]);
  else if (state !== "suspended") tasks.push(["link", "New invitation link"]);
  if (!holdsServer && !isMe)
    tasks.push(["suspend", state === "suspended" ? "Restore" : "Suspend"], ["delete", "Delete"]);
  return tasks;
}

function TaskMenu({ tasks, onPick }: { tasks: [Task, string][]; onPick: (task: Task) => void }) {
  return (
    <Popover variant="ghost" size="sm" icon={ChevronDown} label="Manage" className="w-48 p-1">
      {(close) =>
        tasks.map(([task, label]) => (
          <button
            key={task}
            type="button"
            className={MENU_ITEM}
            onClick={() => {
              close();
              onPick(task);
            }}
          >
            {label}
          </button>
        ))
      }
    </Popover>
  );
}

export function PeopleCard({ publicUrl }: { publicUrl: string | undefined }) {
  const { me } = useMe();
  const people = useCursorList("/api/v1/people", {}, { live: false });
  const [inviting, setInviting] = useState(false);
  const [open, setOpen] = useState<{ task: Task; person: PersonRow }>();
  const [link, setLink] = useState<OneTimeLink & { reset?: boolean }>();
  const origin = () => new URL(publicUrl || location.href).origin;
  const close = () => setOpen(undefined);
  const invite = async (invitation: Input<"POST", "/api/v1/invitations">) =>
    setLink({ ...(await sendJson("POST", "/api/v1/invitations", invitation)), reset: invitation.reset });

  const menu: Column<PersonRow> = {
    header: "Actions",
    align: "right",
    cell: (person) => (
      <TaskMenu tasks={tasksFor(person, person.id === me?.personId)} onPick={(task) => setOpen({ task, person })} />
    ),
  };
  return (
    <TableCard
      title="People"
      description="Nobody can join without an invitation."
      actions={
        <Button variant="primary" icon={UserPlus} onClick={() => setInviting(true)}>
          Invite
        </Button>
      }
      query={people}
      columns={[...COLUMNS, menu]}
      rowKey={({ id }) => id}
    >
      {inviting && <InviteDialog invite={invite} onClose={() => setInviting(false)} />}
      {open?.task === "edit" && (
        <EditPersonDialog person={open.person} roleIsFixed={open.person.holdsServer} onClose={close} />
      )}
      {open?.task === "team" && <TeamDialog person={open.person} onClose={close} />}
      {open?.task === "suspend" && <SuspendDialog person={open.person} onClose={close} />}
      {open?.task === "delete" && <DeletePersonDialog person={open.person} onClose={close} />}
      {open?.task === "reset" && (
        <FormDialog
          title={`Reset the password of ${open.person.name}?`}
          description="Whoever opens the link can set a new password and sign in as them. Their present password works until then."
          verb="Create link"
          submit={() => invite({ email: open.person.email, reset: true })}
          onClose={close}
        />
      )}
      {open?.task === "link" && (
        <FormDialog
          title={`New link for ${open.person.name}`}
          description="It lets them set a password, and replaces any earlier link."
          verb="Create link"
          submit={() => invite({ email: open.person.email })}
          onClose={close}
        />
      )}
      {link && (
        <SecretDialog
          title={link.reset ? "Password reset link" : "Invitation link"}
          description={`Send it privately. It works once, until ${formatDate(link.expiresAt)}.`}
          label="link"
          secret={origin() + link.path}
          onClose={() => setLink(undefined)}
        >
          <LoopbackNotice origin={origin()} />
        </SecretDialog>
      )}
    </TableCard>
  );
}
