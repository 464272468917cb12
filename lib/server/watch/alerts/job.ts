import type { Job } from "@/lib/server/jobs";
import { deliverAlerts } from "./deliver";
import { raiseAlerts } from "./raise";

export const alertsJob: Job = {
  name: "alerts",
  everyMs: 10_000,
  async run(db, stopping) {
    await raiseAlerts(db, new Date());
    await deliverAlerts(db, () => new Date(), stopping);
  },
};
