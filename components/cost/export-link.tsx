import { Download } from "lucide-react";
import { buttonClass } from "@/components/ui/button";
import type { Exact } from "@/lib/client/api-types";
import { apiUrl } from "@/lib/client/http";
import type { ListPath } from "@/lib/client/use-api";

interface Props<P extends ListPath, Given> {
  path: P;
  params: Exact<Given, "GET", P>;
  things: string;
}

/** Downloads every row of a list under the same filters. */
export function ExportLink<P extends ListPath, Given>({ path, params, things }: Props<P, Given>) {
  return (
    <a
      download
      href={apiUrl<P, Given>(path, { ...params, format: "csv" })}
      aria-label={`Export ${things} as CSV`}
      className={buttonClass({ variant: "ghost", size: "sm" })}
    >
      <Download className="size-3.5" />
      CSV
    </a>
  );
}
