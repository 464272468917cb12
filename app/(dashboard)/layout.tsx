import type { ReactNode } from "react";
import { preload } from "react-dom";
import { AppFrame } from "@/components/shell/app-frame";
import { DefaultRangeProvider } from "@/lib/client/default-range";

export default function DashboardLayout({ children }: { children: ReactNode }) {
  // It decides the default range and what the overview shows, so other requests wait for it or are made again.
  preload("/api/v1/activity", { as: "fetch", crossOrigin: "anonymous", fetchPriority: "low" });
  return (
    <DefaultRangeProvider>
      <AppFrame demo={process.env.HOOKSCOPE_DEMO === "1"}>{children}</AppFrame>
    </DefaultRangeProvider>
  );
}
