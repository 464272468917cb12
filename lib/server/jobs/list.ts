import { alertsJob } from "../alerts/job";
import { sweepJob } from "../auth/sweep";
import { retentionJob } from "../data/retention";
import { outdatedJob, projectorJob } from "../projector";
import { redactionJob } from "../redaction";
import { packJob } from "../store/pack";
import { totalsJob } from "../store/spend-totals";
import type { Job } from "./runner";

/** Every app process runs all of these, so each must be safe to run twice at once. */
export const jobs: Job[] = [
  projectorJob,
  outdatedJob,
  totalsJob,
  packJob,
  redactionJob,
  sweepJob,
  retentionJob,
  alertsJob,
];
