import type { Waiting } from "@/lib/model/api/sessions";

/** "Bash: npm test" */
export const describeWait = ({ tool, summary }: Waiting): string =>
  [tool ?? "A question", summary].filter(Boolean).join(": ");
