"use client";

import { type ComponentProps, useId } from "react";
import { useKnownNames } from "@/lib/client/use-names";
import { formatModel } from "@/lib/display/format";
import type { NameKind } from "@/lib/model/names";
import { Input } from "./input";

/** A text field that offers the known names of a kind. */
export function NameInput({ kind, ...rest }: { kind: NameKind } & ComponentProps<"input">) {
  const id = useId();
  return (
    <>
      <Input list={id} autoComplete="off" spellCheck={false} {...rest} />
      <datalist id={id}>
        {useKnownNames(kind)?.map(({ value }) => (
          <option key={value} value={value} label={kind === "model" ? formatModel(value) : undefined} />
        ))}
      </datalist>
    </>
  );
}
