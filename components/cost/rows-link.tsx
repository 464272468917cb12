"use client";

import type { ComponentProps } from "react";
import { Link } from "@/components/ui/link";
import { useFilters } from "@/lib/client/use-filters";
import type { QueryParams } from "@/lib/model/api/url";

export type RowList = "switches" | "ledger" | "requests";

type Props = { list: RowList | "context"; params?: QueryParams } & Omit<ComponentProps<typeof Link>, "href">;

/** Leads from a figure to the rows that add up to it, under the same filters. */
export function RowsLink({ list, params, className = "hover:text-accent hover:underline", ...rest }: Props) {
  return <Link href={useFilters().hrefWith(`/cost/${list}`, params)} className={className} {...rest} />;
}
