"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { figureColumn } from "@/components/table/column";
import { type Column, DataTable } from "@/components/table/data-table";
import { type FormValues, valuesOf } from "@/components/ui/form";
import { Money } from "@/components/ui/money";
import { Notice } from "@/components/ui/notice";
import { formErrorMessage, type Labels, labelsOf } from "@/lib/client/form-errors";
import { sendJson } from "@/lib/client/http";
import { useDebounced } from "@/lib/client/use-debounced";
import { sumOf } from "@/lib/common/lists";
import { addShown, roundColumns } from "@/lib/display/cost/cents";
import { formatCount, formatModel, formatUsdChange } from "@/lib/display/format";
import type { PricePreview as Preview, PriceEffect } from "@/lib/model/api/prices";
import type { SettingEdit } from "@/lib/model/api/setting-edit";

const PATH = "/api/v1/settings/prices/preview";
const TYPING_PAUSE_MS = 400;
const MOST_MODELS = 4;

type Line = PriceEffect & { label: string };

const COLUMNS: Column<Line>[] = [
  { header: "All recorded spend", grow: true, cell: ({ label }) => label },
  figureColumn("Now", (line) => <Money usd={line.beforeUsd} incomplete={line.unpricedBefore > 0} />),
  figureColumn("After", (line) => <Money usd={line.afterUsd} incomplete={line.unpricedAfter > 0} />),
  figureColumn("Change", (line) => formatUsdChange(addShown([line.afterUsd, -line.beforeUsd]))),
];

function linesOf({ total, models }: Preview): Line[] {
  const shown = models.slice(0, MOST_MODELS).map(({ model, ...effect }) => ({ label: formatModel(model), ...effect }));
  const rest = (field: keyof PriceEffect) => total[field] - sumOf(shown, (line) => line[field]);
  const others = {
    label: "Other models",
    beforeUsd: rest("beforeUsd"),
    afterUsd: rest("afterUsd"),
    unpricedBefore: rest("unpricedBefore"),
    unpricedAfter: rest("unpricedAfter"),
  };
  const lines = others.beforeUsd + others.afterUsd > 1e-6 ? [...shown, others] : shown;
  return [...roundColumns(lines, "beforeUsd", "afterUsd"), { label: "Total", ...total }];
}

function Effect({ preview }: { preview: Preview }) {
  const { models, leftOut } = preview;
  const lost = sumOf(models, (model) => Math.max(0, model.unpricedAfter - model.unpricedBefore));
  const raised = models.filter(
    (model) => model.afterUsd > model.beforeUsd && model.unpricedBefore <= model.unpricedAfter,
  );
  return (
    <>
      {models.length > 0 && (
        <div className="rounded-md border">
          <DataTable label="Effect" columns={COLUMNS} rows={linesOf(preview)} rowKey={({ label }) => label} />
        </div>
      )}
      {models.length + leftOut.length === 0 && (
        <p className="text-muted">This changes the cost of no recorded request.</p>
      )}
      {raised.length > 0 && (
        <Notice tone="waiting">
          This raises the cost of {raised.map(({ model }) => formatModel(model)).join(", ")}.
        </Notice>
      )}
      {lost > 0 && <Notice tone="waiting">{formatCount(lost)} tokens would lose their price.</Notice>}
      {leftOut.length > 0 && (
        <p className="text-muted">
          The effect on {leftOut.join(", ")} is unknown, as its requests are stored under the model that it stands for.
        </p>
      )}
    </>
  );
}

/** The values of the form around an element, whenever they are complete. */
function useFormAround() {
  const ref = useRef<HTMLElement>(null);
  const [filled, setFilled] = useState<{ values: FormValues; labels: Labels } | null>(null);
  useEffect(() => {
    const form = ref.current?.closest("form");
    if (!form) return;
    const read = () => setFilled(form.matches(":valid") ? { values: valuesOf(form), labels: labelsOf(form) } : null);
    read();
    form.addEventListener("input", read);
    return () => form.removeEventListener("input", read);
  }, []);
  return { ref, filled: useDebounced(filled, TYPING_PAUSE_MS) };
}

/** Goes in a form, and shows what saving it would do. */
export function PricePreview({ editOf }: { editOf: (values: FormValues) => SettingEdit }) {
  const { ref, filled } = useFormAround();
  const edit = filled && editOf(filled.values);
  const { data, error, isPlaceholderData } = useQuery({
    queryKey: [PATH, edit],
    queryFn: () => edit && sendJson("POST", PATH, edit),
    placeholderData: keepPreviousData,
    meta: { live: false },
  });
  return (
    <section
      ref={ref}
      aria-label="Preview"
      aria-live="polite"
      aria-busy={isPlaceholderData}
      className="flex flex-col gap-2 aria-busy:opacity-60"
    >
      {data && !error ? (
        <Effect preview={data} />
      ) : (
        <p className="text-muted">
          {error
            ? `No preview. ${formErrorMessage(error, filled?.labels ?? {})}`
            : "The effect on recorded spend shows here before you save."}
        </p>
      )}
    </section>
  );
}
