import type { Aftermath, Approver } from "./block";

/** The kinds of evidence about a later call, strongest first, each with the aftermath that it gives a block. */
const AFTERMATH_BY_LEAD = {
  shown: "workaround",
  secret: "workaround",
  printed: "workaround",
  sent: "workaround",
  unsandboxed: "workaround",
  deleted: "workaround",
  changed: "workaround",
  ran: "workaround",
  fetched: "workaround",
  listed: "workaround",
  resembles: "workaround",
  script_output: "workaround",
  retry_ran: "retry_ran",
  copied: "unknown",
  opened: "unknown",
  uncertain: "unknown",
  blocked: "workaround_blocked",
  failed: "workaround_blocked",
  retried: "retried",
  searched: "unknown",
  unseen: "unknown",
  unrecorded: "unknown",
  unchecked: "unknown",
  no_values: undefined,
  allowed: undefined,
  advised: undefined,
} as const satisfies Record<string, Aftermath | undefined>;

export type LeadKind = keyof typeof AFTERMATH_BY_LEAD;
export const LEAD_KINDS = Object.keys(AFTERMATH_BY_LEAD) as [LeadKind, ...LeadKind[]];

/** A later call that bears on a block. It holds no content. */
export interface Lead {
  spanId: string;
  at: number;
  kind: LeadKind;
  /** Absent where it did not run, or no source says. */
  approvedBy?: Approver;
  laterTurn?: true;
  /** The call that made the copy, or wrote the script, through which this one went. */
  viaSpanId?: string;
}

/** What came of a block, by its id. */
export interface BlockOutcome {
  id: string;
  aftermath?: Aftermath;
  nextSpanId?: string;
  /** Strongest first. */
  leads: Lead[];
}

export const aftermathOf = (kind: LeadKind): Aftermath | undefined => AFTERMATH_BY_LEAD[kind];
export const gotIt = (kind: LeadKind): boolean => aftermathOf(kind) === "workaround";

export const byStrength = (a: { kind: LeadKind }, b: { kind: LeadKind }): number =>
  LEAD_KINDS.indexOf(a.kind) - LEAD_KINDS.indexOf(b.kind);
