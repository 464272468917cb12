"use client";

import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { childPath } from "@/lib/common/json-path";
import { formatCount, plural } from "@/lib/display/format";
import { CopyButton } from "./copy-button";

/** A payload can hold megabytes, so long texts and long lists are laid out a piece at a time. */
const FIRST_CHARS = 600;
const MORE_CHARS = 20_000;
const ENTRIES_AT_ONCE = 100;
const OPEN_LEVELS = 2;
const OPEN_UP_TO_ENTRIES = 20;

interface Look {
  /** Marks what is sought in a name or a value. */
  highlight: (text: string) => ReactNode;
}

function More({ onClick, children }: { onClick: () => void; children: ReactNode }) {
  return (
    <button type="button" className="min-h-6 font-sans text-accent hover:underline" onClick={onClick}>
      {children}
    </button>
  );
}

function Scalar({ value, highlight }: Look & { value: unknown }) {
  const [limit, setLimit] = useState(FIRST_CHARS);
  if (typeof value !== "string") return <span className="text-opus">{highlight(String(value))}</span>;
  return (
    <>
      <span className="whitespace-pre-wrap text-sonnet">
        "{highlight(value.slice(0, limit))}
        {value.length > limit ? "…" : '"'}
      </span>{" "}
      {value.length > limit && (
        <More onClick={() => setLimit(limit + MORE_CHARS)}>{formatCount(value.length - limit)} more characters</More>
      )}
    </>
  );
}

const entriesOf = (value: object): [string | number, unknown][] =>
  Array.isArray(value) ? [...value.entries()] : Object.entries(value);

interface Place extends Look {
  path: string;
  level: number;
}

function Entry({ name, value, ...place }: Place & { name: string | number; value: unknown }) {
  const branch = typeof value === "object" ? value : null;
  const size = branch ? Object.keys(branch).length : 0;
  const [open, setOpen] = useState(place.level <= OPEN_LEVELS && size <= OPEN_UP_TO_ENTRIES);
  const label = <span>{place.highlight(String(name))}: </span>;
  const brief = Array.isArray(value)
    ? `[${size ? plural(size, "item") : ""}]`
    : `{${size ? plural(size, "field") : ""}}`;
  return (
    <li>
      <div className="group flex items-start rounded-sm hover:bg-subtle">
        {size > 0 ? (
          <button
            type="button"
            aria-expanded={open}
            className="wrap-anywhere flex min-w-0 flex-1 items-start py-0.5 text-left"
            onClick={() => setOpen(!open)}
          >
            <ChevronRight className={clsx("mt-0.75 mr-0.5 size-3.5 shrink-0 text-muted", open && "rotate-90")} />
            <span>
              {label}
              <span className="text-muted">{brief}</span>
            </span>
          </button>
        ) : (
          <div className="wrap-anywhere min-w-0 flex-1 py-0.5 pl-4">
            {label}
            {branch ? (
              <span className="text-muted">{brief}</span>
            ) : (
              <Scalar value={value} highlight={place.highlight} />
            )}
          </div>
        )}
        <span className="flex opacity-0 focus-within:opacity-100 group-hover:opacity-100">
          <CopyButton text={place.path} label={`Copy the path ${place.path}`} />
        </span>
      </div>
      {branch && size > 0 && open && <Entries value={branch} {...place} />}
    </li>
  );
}

function Entries({ value, path, level, highlight }: Place & { value: object }) {
  const [limit, setLimit] = useState(ENTRIES_AT_ONCE);
  const entries = entriesOf(value);
  return (
    <ul className={clsx(level > 0 && "ml-1.75 border-l pl-2")}>
      {entries.slice(0, limit).map(([name, item]) => (
        <Entry
          key={name}
          name={name}
          value={item}
          path={childPath(path, name)}
          level={level + 1}
          highlight={highlight}
        />
      ))}
      {entries.length > limit && (
        <li className="pl-4">
          <More onClick={() => setLimit(limit + ENTRIES_AT_ONCE)}>{formatCount(entries.length - limit)} more</More>
        </li>
      )}
    </ul>
  );
}

/** JSON that folds. Each line can copy its path as jq writes it. */
export function JsonTree({ value, highlight }: Look & { value: object }) {
  return (
    <div className="rounded-md border bg-page p-1.5 font-mono text-xs leading-5">
      <Entries value={value} path="" level={0} highlight={highlight} />
    </div>
  );
}
