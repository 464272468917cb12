import { useMemo } from "react";
import { type ProjectName, projectNamer } from "@/lib/display/format";
import type { NameKind } from "@/lib/model/names";
import { useApi } from "./use-api";

export const useKnownNames = (kind: NameKind) =>
  useApi("/api/v1/names", { kind }, { live: false, keepPrevious: false }).data?.items;

/** Names a project as briefly as tells it from every other. */
export function useProjectName(): ProjectName {
  const known = useKnownNames("project");
  return useMemo(() => projectNamer(known ?? []), [known]);
}
