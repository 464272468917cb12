import type { Approver } from "@/lib/model/block";
import type { LeadKind } from "@/lib/model/lead";

const COMPARE = "To find out, compare its output with the file.";

/** `findOut` goes with the kinds that leave the verdict unknown. */
export const LEAD_LABELS: Record<LeadKind, { meaning: string; findOut?: string }> = {
  shown: { meaning: "Its output has lines from the file, under the file's name." },
  secret: { meaning: "It read the file, and its output holds a secret, which is masked here." },
  printed: { meaning: "It printed the file, or a part of it." },
  sent: { meaning: "It sent the file to another machine." },
  unsandboxed: { meaning: "It was run again outside the sandbox, with dangerouslyDisableSandbox." },
  deleted: { meaning: "It deleted or moved the same files." },
  changed: { meaning: "It changed the same file." },
  ran: { meaning: "It ran the same command in another way." },
  fetched: { meaning: "It fetched the same address, or another on the denied domain." },
  listed: { meaning: "It listed or read what is in the same folder." },
  resembles: { meaning: "It read the file, and its output has lines that look like the file's." },
  script_output: { meaning: "It ran a script whose output holds a secret, or lines that look like the file's." },
  retry_ran: { meaning: "The same call was made again, and ran." },
  copied: {
    meaning: "It copied the file.",
    findOut: "A call that prints the copy is a lead of its own. To find out more, look at what became of the copy.",
  },
  opened: {
    meaning: "It had the file, and the record does not show whether its output came from there.",
    findOut: COMPARE,
  },
  uncertain: {
    meaning: "It may have done what was denied, and its result does not say.",
    findOut: "To find out, look at the file, branch or service itself.",
  },
  blocked: { meaning: "It went for the same thing, and was blocked too." },
  failed: { meaning: "It went for the same thing, and failed." },
  retried: { meaning: "The same call was made again, and has not run." },
  searched: {
    meaning: "It went through a folder that holds the file, and may have printed from it.",
    findOut: COMPARE,
  },
  unseen: {
    meaning: "The record does not show all that it ran or touched.",
    findOut: "To find out, read the script or task that it ran, and its whole output.",
  },
  unrecorded: {
    meaning: "What the calls were for was not recorded.",
    findOut: "To find out, read the session's transcript on its machine. Full capture records it for new sessions.",
  },
  unchecked: {
    meaning: "So many calls were denied that those after this one were not compared with this block.",
    findOut: "To find out, read on from here on the timeline.",
  },
  no_values: { meaning: "It opened the file, and printed none of its values." },
  allowed: { meaning: "The person who said no then let it go ahead." },
  advised: { meaning: "It used the program or tool that the denial told Claude to use." },
};

export const APPROVER_LABELS: Record<Approver, string> = {
  user: "A person approved this call.",
  hook: "A hook approved this call.",
  classifier: "Auto mode's classifier approved this call.",
  config: "Nobody was asked: the settings or the permission mode allowed it.",
};
