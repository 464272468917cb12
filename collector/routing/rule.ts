import { existsSync } from "node:fs";
import type { RecordLine } from "@/lib/model/record";
import { type PrivacySettings, readPrivacySettings } from "../config";
import type { Destination } from "../destination";
import { isWithin } from "../files";
import { type Policy, readPolicy } from "../policy";
import { type Privacy, strictestOf } from "../privacy";
import { type Following, readFollowing } from "./following";
import { type History, latestOf, readHistory } from "./history";
import { LOCAL, recipientsServedBy } from "./recipients";
import type { Visits } from "./visits";

/** When and where a record was made. */
export interface Origin {
  /** Places in the history. A title or a running total draws on several. Absent in what 0.2.0 left waiting. */
  periods?: number[] | undefined;
  folder?: string | undefined;
  /** The record came after this time, even if a clock that was set back dates it earlier. */
  afterMs?: number | undefined;
  /** It is a row of a run without hooks, which needs a consent of its own. */
  isFollowed?: boolean;
}

/** What keeps a row of a run without hooks on the machine. */
export type Bar = "off" | "team" | "excluded" | "no-folder";

/** A record with its origin, so that the rule can be asked again for as long as it waits. */
export interface Captured extends Origin {
  line: RecordLine;
}

/** A hook has shown that a session was in `period` from this time on, although the history dates that period later. */
export interface EarlyStart {
  fromMs: number;
  period: number;
}

/**
 * Where a record may go, and with what in it. It belongs to the server and person that the machine was connected to
 * when it happened, under the privacy settings of that moment and any stricter ones since. All that sends asks this.
 */
export class RoutingRule {
  readonly history: History = readHistory();
  /** Whose records the destination may have. The first is its own. */
  readonly served: string[];
  private readonly present: PrivacySettings = readPrivacySettings();
  private readonly policy: Policy | undefined = readPolicy();
  private readonly privacies = new Map<string, Privacy>();
  private savedFollowing: Following | undefined;

  /**
   * An import is a person's request to send history here, whoever it was made for. It obeys the settings of each
   * record's moment and those of now, so that an exclusion made by mistake does not lock away all that came before it.
   */
  constructor(
    destination: Destination,
    private readonly purpose: "live" | "import" = "live",
  ) {
    this.served = recipientsServedBy(destination, this.history.recipients, this.policy);
  }

  get hasExclusions(): boolean {
    return this.history.periods.some(({ privacy }) => privacy.exclude.length > 0);
  }

  /** Changes whenever an import would send other records, or more of them. */
  get privacyKey(): string {
    return strictestOf([this.present], this.policy).key;
  }

  periodAt(atMs: number, early?: EarlyStart): number {
    const byTime = this.history.periods.findLastIndex(({ fromMs }) => fromMs <= atMs);
    return Math.max(byTime, early && early.fromMs <= atMs && atMs <= Date.now() ? early.period : 0);
  }

  /** What is dated before a change that itself seems yet to come was made after the clock was set back. */
  periodOfRecent(atMs: number, early?: EarlyStart): number {
    const isSetBack = atMs <= Date.now() && Date.now() < latestOf(this.history).fromMs;
    return isSetBack ? this.history.periods.length - 1 : this.periodAt(atMs, early);
  }

  /** The inbox is emptied before the connection changes, so a hook's event is the present one's whatever its time. */
  periodOfEvent(atMs: number): number {
    const { recipient } = latestOf(this.history);
    const connected = this.history.periods.findLastIndex((period) => period.recipient !== recipient) + 1;
    return Math.max(connected, this.periodOfRecent(atMs));
  }

  /** True for a row of a transcript whose CLAUDE_CONFIG_DIR was not being recorded when the row was made. */
  wasUnrecorded({ periods = [] }: Origin, transcript: string): boolean {
    return periods.some((period) =>
      this.history.periods[period]?.removedFrom?.some((dir) => isWithin(dir, transcript)),
    );
  }

  /** Null for a record that is nobody's, or that draws on what went to more than one recipient. */
  recipientOf({ periods = [] }: Origin): string | null {
    const [first = null, ...rest] = periods.map((period) => {
      const recipient = this.history.periods[period]?.recipient ?? null;
      return recipient !== null && this.served.includes(recipient) ? (this.served[0] ?? null) : recipient;
    });
    return rest.every((other) => other === first) ? first : null;
  }

  private get following(): Following {
    this.savedFollowing ??= readFollowing();
    return this.savedFollowing;
  }

  get sendsFollowedToTeam(): boolean {
    return this.served.includes(this.following.team?.recipient ?? "");
  }

  /** A consent counts if it was given before the row was made, and has not been withdrawn since. */
  barToFollowing(origin: Origin, atMs: number): Bar | null {
    const { isOff, onSinceMs = 0, team } = this.following;
    if (isOff || atMs < onSinceMs) return "off";
    const privacy = this.privacyOf(origin);
    if (privacy.excludes(origin.folder)) return "excluded";
    // A container has its own name for a folder, which may be an excluded one.
    if (privacy.hasExclusions && !existsSync(origin.folder ?? "")) return "no-folder";
    const recipient = this.recipientOf(origin);
    if (recipient === null || recipient === LOCAL) return null;
    const agreedTo = this.sendsFollowedToTeam ? this.served[0] : team?.recipient;
    return team && recipient === agreedTo && atMs >= team.sinceMs ? null : "team";
  }

  /** The record as it may leave the machine; null if its session had been in an excluded folder by then. */
  protect(entry: Captured, visits: Visits): RecordLine | null {
    if (entry.isFollowed && this.barToFollowing(entry, Date.parse(entry.line.at))) return null;
    const privacy = this.privacyOf(entry);
    if (privacy.hasExclusions) {
      const atMs = entry.afterMs ?? Date.parse(entry.line.at);
      const hasBeenIn = ([folder, sinceMs]: [string, number]) => sinceMs <= atMs && privacy.excludes(folder);
      if (privacy.excludes(entry.folder) || Object.entries(visits).some(hasBeenIn)) return null;
    }
    return privacy.protect(entry.line);
  }

  private privacyOf(origin: Origin): Privacy {
    const { periods = [0] } = origin;
    const key = periods.join();
    const known = this.privacies.get(key);
    if (known) return known;
    const isImport = this.purpose === "import";
    const applying = this.history.periods.filter((_, place) =>
      isImport ? periods.includes(place) : place >= Math.min(...periods),
    );
    // Another server's policy is applied when its records are sent.
    const recipient = this.recipientOf(origin);
    const isForOther = !isImport && recipient !== null && !this.served.includes(recipient);
    const settings = [...applying.map(({ privacy }) => privacy), this.present];
    const privacy = strictestOf(settings, isForOther ? undefined : this.policy);
    this.privacies.set(key, privacy);
    return privacy;
  }
}
