"use client";

import { useState } from "react";
import { Button } from "@/components/ui/button";
import { Code } from "@/components/ui/code-block";
import { Dialog, DialogActions } from "@/components/ui/dialog";
import { Field, Input } from "@/components/ui/input";
import { errorMessage, sendJson } from "@/lib/client/http";
import { useAction } from "@/lib/client/use-api";
import { useFilters } from "@/lib/client/use-filters";
import { formatDate } from "@/lib/display/format";
import type { BlockGroup } from "@/lib/model/api/blocks";
import type { BlockGrouping } from "@/lib/model/block";
import { NO_VALUE } from "@/lib/model/facet";

interface Props {
  groupBy: BlockGrouping;
  group: BlockGroup & { key: string };
  onClose: () => void;
}

/** Where a mark holds, in words. */
export function scopeOf(project: string | null): string {
  if (project === null) return "in every project";
  return project === NO_VALUE ? "outside projects" : `in ${project}`;
}

export function MarkDialog({ groupBy, group: { key, name, mark }, onClose }: Props) {
  const [note, setNote] = useState(mark?.note ?? "");
  const projects = useFilters().values.project;
  const filtered = projects.length === 1 ? (projects[0] ?? null) : null;
  const project = mark ? mark.project : groupBy === "project" ? null : filtered;
  const action = useAction((text: string | null) =>
    sendJson("PUT", "/api/v1/blocks/expected", { groupBy, key, project, note: text }),
  );
  const save = (text: string | null) => action.mutate(text, { onSuccess: onClose });
  const description = (
    <>
      Blocks in <Code>{name ?? key}</Code> stop counting as unexpected
      {groupBy !== "project" && ` ${scopeOf(project)}`}, whoever made them. Possible workarounds still count.
    </>
  );
  return (
    <Dialog title="Mark as expected" description={description} onClose={onClose}>
      <form
        className="flex flex-col gap-3"
        onSubmit={(event) => {
          event.preventDefault();
          save(note.trim());
        }}
      >
        <Field
          label="Note"
          hint={mark && `Marked by ${mark.by ?? "someone who has left"} on ${formatDate(mark.at)}.`}
          error={action.error && errorMessage(action.error)}
        >
          <Input
            value={note}
            maxLength={2000}
            placeholder="Why is this expected?"
            onChange={(event) => setNote(event.target.value)}
          />
        </Field>
        <DialogActions>
          {mark && (
            <Button disabled={action.isPending} onClick={() => save(null)}>
              Remove mark
            </Button>
          )}
          <Button type="submit" variant="primary" disabled={action.isPending}>
            Save
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
