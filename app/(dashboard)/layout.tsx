import type { ReactNode } from "react";
import { AppFrame } from "@/components/shell/app-frame";
import { DefaultRangeProvider } from "@/lib/client/default-range";
import { FirstAnswers } from "@/lib/client/first-answers";
import { ServerClockProvider } from "@/lib/client/server-clock";
import { askActivity, getServerClock, toJson } from "./first-answers";

export default async function DashboardLayout({ children }: { children: ReactNode }) {
  // The activity decides the default range, so other requests would wait for it or be made again.
  const [clock, activity] = await Promise.all([getServerClock(), askActivity()]);
  return (
    <ServerClockProvider clock={clock}>
      <FirstAnswers json={toJson([activity])}>
        <DefaultRangeProvider>
          <AppFrame demo={process.env.HOOKSCOPE_DEMO === "1"}>{children}</AppFrame>
        </DefaultRangeProvider>
      </FirstAnswers>
    </ServerClockProvider>
  );
}
