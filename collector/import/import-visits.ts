import { statSync } from "node:fs";
import { inheritVisits } from "../routing/inherit-visits";
import type { RoutingRule } from "../routing/rule";
import type { Visits } from "../routing/visits";
import { agentIdOf } from "../transcripts/agent-meta";
import { type Cursor, stampOf } from "../transcripts/cursor";
import { headOf } from "../transcripts/head";
import { mainTranscriptOf, readVisits } from "../transcripts/session-files";
import { readSession } from "../uploader/sessions";

/** Where each session has been, by its files, its hooks and its parents. Without an exclusion, nothing is read for it. */
export class ImportVisits {
  private readonly byTranscript = new Map<string, Visits>();

  constructor(private readonly rule: RoutingRule) {}

  async of(path: string, saved: Cursor | undefined): Promise<Visits> {
    if (!this.rule.hasExclusions) return {};
    const stats = statSync(path);
    const isDone = saved?.stamp === stampOf(stats) && (saved.hasSentMeta || !agentIdOf(path));
    if (isDone || !stats.isFile()) return {};
    const { sessionId } = headOf(path);
    const transcript = mainTranscriptOf(path, sessionId);
    const known = this.byTranscript.get(transcript);
    if (known) return known;
    const { visits } = readSession(sessionId ?? "");
    await readVisits(transcript, {}, visits);
    await inheritVisits(transcript, visits);
    this.byTranscript.set(transcript, visits);
    return visits;
  }
}
