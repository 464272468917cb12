import { renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { attempt } from "@/lib/common/errors";
import { DAY_MS } from "@/lib/common/time";
import type { RecordLine } from "@/lib/model/record";
import { makePrivateDir, namesIn, readJson } from "../files";
import type { Skip } from "../follower/why-skipped";
import { shortHash } from "../identity";
import { sessionsDir } from "../paths";
import type { EarlyStart } from "../routing/rule";
import type { Visits } from "../routing/visits";
import { waitingByRecipient } from "../spool/outbox";
import type { Cursor } from "../transcripts/cursor";

const RECALL_MS = DAY_MS;
export const FORGET_MS = 60 * DAY_MS;

/** A time in which a session ran no hook: from its beginning or its last hook, until its next hook. */
export interface Stretch {
  afterMs: number;
  untilMs?: number;
  /** No SessionEnd came before it, so the client may only have been quiet since the hooks of this prompt. */
  unended?: { promptId: string | undefined };
  /** Of the session that it was part of, if a fork has copied its rows. */
  transcript?: string | undefined;
  /** The time and folder of its first row, once that has been read. */
  fromMs?: number;
  folder?: string | undefined;
  /** This is for good, so that lifting a limit releases nothing. */
  skipped?: Skip | undefined;
}

/** What the uploader remembers of a session. */
export interface Session {
  id: string;
  projectDir?: string | undefined;
  visits: Visits;
  /** When an event last showed it in a new folder. */
  enteredAtMs?: number;
  /** The period of its first event. */
  firstPeriod?: number;
  earlyStart?: EarlyStart;
  transcript?: string;
  /** It began as a fork, and has had no prompt. */
  isNewFork?: boolean;
  /** When it was forked, until it has inherited its parent's stretches. */
  forkedAtMs?: number | undefined;
  /** The time and prompt of its last hook event. */
  hookAtMs?: number;
  promptId?: string | undefined;
  stretches?: Stretch[];
  /** Some rows of a stretch were not sent, so neither is a title or a total that draws on them. */
  hasWithheld?: boolean;
  cursors: Record<string, Cursor>;
  settings?: { hash: string; atMs: number; period: number };
}

export const sessionFile = (id: string) => sessionsDir(`${shortHash(id)}.json`);

export const sessionIdOf = ({ payload }: RecordLine) => String(payload.session_id ?? payload.sessionId);

export const readSession = (id: string): Session =>
  attempt(() => readJson<Session>(sessionFile(id))) ?? { id, visits: {}, cursors: {} };

/** The sessions being followed. If the file of one is lost, its rows are read again and sent under the same ids. */
export class Sessions {
  private readonly open = new Map<string, { session: Session; saved: string; activeAtMs: number }>();

  constructor() {
    this.recall();
  }

  /** Opens what the last uploader was following, however long ago that was. */
  recall(): void {
    this.open.clear();
    const files = [...namesIn(sessionsDir())]
      .filter((name) => name.includes(".json"))
      .map((name) => join(sessionsDir(), name))
      .map((path) => ({ path, savedMs: statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0 }));
    const latestMs = files.reduce((latest, { savedMs }) => Math.max(latest, Math.min(savedMs, Date.now())), 0);
    for (const { path, savedMs } of files) {
      const isRecent = savedMs > latestMs - RECALL_MS && path.endsWith(".json");
      const session = isRecent ? attempt(() => readJson<Session>(path)) : undefined;
      if (session?.cursors)
        this.open.set(session.id, { session, saved: JSON.stringify(session), activeAtMs: -Infinity });
    }
    const old = files.filter(({ savedMs }) => savedMs < latestMs - FORGET_MS);
    // A record that waits is judged by the folders that its session has been in.
    if (old.length > 0 && waitingByRecipient().size === 0) for (const { path } of old) rmSync(path, { force: true });
  }

  private entryOf(id: string) {
    const known = this.open.get(id);
    if (known) return known;
    const session = readSession(id);
    const entry = { session, saved: JSON.stringify(session), activeAtMs: -Infinity };
    this.open.set(id, entry);
    return entry;
  }

  get(id: string): Session {
    return this.entryOf(id).session;
  }

  /** For a session that has just had an event, and so is followed for a while. */
  active(id: string): Session {
    const entry = this.entryOf(id);
    entry.activeAtMs = performance.now();
    return entry.session;
  }

  all(): Session[] {
    return [...this.open.values()].map(({ session }) => session);
  }

  /** Call only when every record behind the session's changes is safe. */
  save(session: Session): void {
    const entry = this.open.get(session.id);
    const json = JSON.stringify(session);
    if (!entry || json === entry.saved) return;
    attempt(() => {
      const file = sessionFile(session.id);
      makePrivateDir(sessionsDir());
      writeFileSync(`${file}.new`, json, { mode: 0o600 });
      renameSync(`${file}.new`, file);
      entry.saved = json;
    });
  }

  /** Stops following sessions with no event for a while. Their next one opens them again. */
  closeQuiet(quietMs: number): void {
    for (const [id, { activeAtMs }] of this.open) if (performance.now() - activeAtMs > quietMs) this.open.delete(id);
  }
}
