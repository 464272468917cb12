import { alertsJob } from "../alerts/job";
import { sweepJob } from "../auth/sweep";
import { retentionJob } from "../data/retention";
import { clockJob } from "../data/watch-clock";
import { outdatedJob, projectorJob } from "../projector";
import { misdatedJob } from "../projector/last-activity";
import { redactionJob } from "../redaction";
import { packJob } from "../store/pack";
import { totalsJob } from "../store/spend-totals";
import type { Job } from "./runner";

/** Every app process runs all of these, so each must be safe to run twice at once. */
export const jobs: Job[] = [
  projectorJob,
  outdatedJob,
  misdatedJob,
  totalsJob,
  packJob,
  redactionJob,
  sweepJob,
  clockJob,
  retentionJob,
  alertsJob,
];
