import { projectorJob } from "@/lib/server/projection";
import { misdatedJob } from "@/lib/server/projection/last-activity";
import { outdatedJob } from "@/lib/server/projection/outdated";
import { signaturesJob } from "@/lib/server/reads/search/sign-segments";
import { sweepJob } from "@/lib/server/team/sign-in/sweep";
import { redactionJob } from "@/lib/server/upkeep/masking";
import { retentionJob } from "@/lib/server/upkeep/retention/retention";
import { clockJob } from "@/lib/server/upkeep/retention/watch-clock";
import { alertsJob } from "@/lib/server/watch/alerts/job";
import { packJob } from "../store/pack";
import type { Job } from "./runner";

/** Every app process runs all of these, so each must be safe to run twice at once. */
export const jobs: Job[] = [
  projectorJob,
  outdatedJob,
  misdatedJob,
  packJob,
  signaturesJob,
  redactionJob,
  sweepJob,
  clockJob,
  retentionJob,
  alertsJob,
];
