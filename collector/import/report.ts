import { counted } from "@/lib/common/wording";

const NAMED_PER_FILE = 5;

/** What an import did, and what it skipped and why. */
export class ImportReport {
  files = 0;
  unchangedFiles = 0;
  excludedFiles = 0;
  accepted = 0;
  duplicates = 0;
  readonly sessions = new Set<string>();
  /** Files that the server does not have in full, with the reason. */
  readonly failures = new Map<string, string>();
  private readonly withoutRows: string[] = [];
  private readonly brokenLines = new Map<string, { count: number; named: string[] }>();

  noteBrokenLine(path: string, line: number, reason: string): void {
    const entry = this.brokenLines.get(path) ?? { count: 0, named: [] };
    if (++entry.count <= NAMED_PER_FILE) entry.named.push(`${path}:${line}: line ${line} ${reason}.`);
    this.brokenLines.set(path, entry);
  }

  /** One broken line may be a session that has just begun; several, and nothing else, are another format. */
  noteNoRows(path: string, hasOnlyOtherLines: boolean): void {
    if (hasOnlyOtherLines && this.brokenLines.has(path)) {
      this.failures.set(path, "it is not a transcript in UTF-8 with one JSON object on each line");
    } else this.withoutRows.push(path);
  }

  summary(): string[] {
    const read = this.files - this.unchangedFiles;
    return [
      `Imported ${counted(this.accepted, "new record")} of ${counted(this.sessions.size, "session")} from ${counted(read, "file")}.`,
      // A transcript repeats some of its own rows, so even a first import has these.
      this.duplicates > 0 && `Skipped ${counted(this.duplicates, "repeated record")}.`,
      this.unchangedFiles > 0 &&
        `Skipped ${counted(this.unchangedFiles, "file")} with nothing new since the last import.`,
      this.withoutRows.length > 0 &&
        `Skipped ${counted(this.withoutRows.length, "file")} with no conversation, such as ${this.withoutRows[0]}.`,
      this.excludedFiles > 0 && `Left out rows of ${counted(this.excludedFiles, "file")} from excluded folders.`,
    ].filter((text) => text !== false);
  }

  problems(): string[] {
    const broken = [...this.brokenLines].flatMap(([path, { count, named }]) =>
      count > named.length ? [...named, `${path}: ${counted(count - named.length, "more line")} with faults.`] : named,
    );
    return [...broken, ...[...this.failures].map(([path, reason]) => `Could not import ${path}: ${reason}.`)];
  }
}
