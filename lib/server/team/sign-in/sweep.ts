import { HOUR_MS } from "@/lib/common/time";
import type { Job } from "@/lib/server/jobs/runner";

/** Deletes what has expired. None of it works any more; this only keeps the tables small. */
export const sweepJob: Job = {
  name: "sweep-sign-ins",
  everyMs: HOUR_MS,
  async run({ prisma }) {
    const past = { lt: new Date() };
    await prisma.link.deleteMany({ where: { expiresAt: past } });
    await prisma.browserSession.deleteMany({ where: { expiresAt: past } });
    await prisma.verification.deleteMany({ where: { expiresAt: past } });
    await prisma.signInAttempt.deleteMany({ where: { until: past } });
  },
};
