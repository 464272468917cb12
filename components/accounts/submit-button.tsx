import type { ComponentProps } from "react";
import { Button } from "@/components/ui/button";
import { useHydrated } from "@/lib/client/use-hydrated";

/** For a form that comes with the HTML. Sent before the scripts run, it would only reload the page, emptied. */
export function SubmitButton(props: ComponentProps<typeof Button>) {
  return <Button type="submit" disabled={!useHydrated()} {...props} />;
}
