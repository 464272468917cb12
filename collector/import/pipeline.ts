import type { BatchResult } from "../transport/send-batch";

const BATCH_CHARS = 2 * 1024 * 1024;
const BATCH_LINES = 5000;
const IN_FLIGHT = 3;

/** Gets the reasons for which the server rejected lines of this part. */
type OnAcknowledged = (rejections: string[]) => void;

interface Part {
  endLine: number;
  onAcknowledged: OnAcknowledged;
}

/** Packs parts of files into batches and keeps a few in flight. Parts are acknowledged in the order they were added. */
export class Pipeline {
  accepted = 0;
  duplicates = 0;
  private lines: string[] = [];
  private chars = 0;
  private parts: Part[] = [];
  private readonly inFlight: { parts: Part[]; answer: Promise<BatchResult | null> }[] = [];

  constructor(private readonly send: (lines: string[]) => Promise<BatchResult>) {}

  async add(lines: string[], onAcknowledged: OnAcknowledged): Promise<void> {
    for (const line of lines) {
      this.lines.push(line);
      this.chars += line.length;
    }
    this.parts.push({ endLine: this.lines.length, onAcknowledged });
    if (this.chars < BATCH_CHARS && this.lines.length < BATCH_LINES) return;
    // A huge record travels alone, to bound memory.
    const room = this.chars > 3 * BATCH_CHARS ? 1 : IN_FLIGHT;
    while (this.inFlight.length >= room) await this.settleOldest();
    this.dispatch();
  }

  async finish(): Promise<void> {
    this.dispatch();
    while (this.inFlight.length > 0) await this.settleOldest();
  }

  private dispatch(): void {
    const answer = this.lines.length > 0 ? this.send(this.lines) : Promise.resolve(null);
    // A failure is raised when its turn comes.
    answer.catch(() => {});
    this.inFlight.push({ parts: this.parts, answer });
    this.lines = [];
    this.parts = [];
    this.chars = 0;
  }

  private async settleOldest(): Promise<void> {
    const batch = this.inFlight.shift();
    const result = await batch?.answer;
    this.accepted += result?.accepted ?? 0;
    this.duplicates += result?.duplicates ?? 0;
    const refusals = result ? [...result.rejected, ...result.blocked] : [];
    let startLine = 0;
    for (const { endLine, onAcknowledged } of batch?.parts ?? []) {
      const own = refusals.filter(({ line }) => line > startLine && line <= endLine);
      onAcknowledged(own.map(({ reason }) => reason));
      startLine = endLine;
    }
  }
}
