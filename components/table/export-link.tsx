import { Download } from "lucide-react";
import { buttonClass } from "@/components/ui/button";
import type { ListPath } from "@/lib/client/use-api";
import type { Exact } from "@/lib/model/api/routes";
import { apiUrl } from "@/lib/model/api/url";

const FORMATS = { CSV: "csv", JSON: "json-file" };

interface Props<P extends ListPath, Given> {
  path: P;
  params: Exact<Given, "GET", P>;
  things: string;
  format?: keyof typeof FORMATS;
}

/** Downloads every row of a list under the same filters. */
export function ExportLink<P extends ListPath, Given>({ path, params, things, format = "CSV" }: Props<P, Given>) {
  return (
    <a
      download
      href={apiUrl<P, Given>(path, { ...params, format: FORMATS[format] })}
      aria-label={`Export ${things} as ${format}`}
      className={buttonClass({ variant: "ghost", size: "sm" })}
    >
      <Download className="size-3.5" />
      {format}
    </a>
  );
}
