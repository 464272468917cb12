import { holds } from "@/lib/common/text-match";
import type { StoredSpan } from "./span";

/** Whether Find matches a span. The browser has no `text` or `target`, so it asks the server as well. */
export const spanHolds = ({ id, name, model, summary, text, target }: Partial<StoredSpan>, needle: string): boolean =>
  [id, name, model, summary, text, target?.command, target?.path, target?.url, target?.name].some((field) =>
    holds(field, needle),
  );
