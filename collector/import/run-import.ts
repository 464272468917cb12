import { existsSync } from "node:fs";
import { readDestination } from "../destination";
import { claudeProjectsDir } from "../paths";
import { withProgress } from "../progress";
import { SendError } from "../transport/http";
import { adviceFor } from "../transport/retry";
import { importTranscripts } from "./import-transcripts";

const megabytes = (bytes: number) => (bytes / 1e6).toFixed(0);

function explain(error: unknown): never {
  if (!(error instanceof SendError)) throw error;
  const advice = adviceFor(error, readDestination().kind === "local");
  throw new Error(`The import stopped: ${error.message}. ${advice} The next import goes on from here.`);
}

/** Imports with a progress bar and prints a summary. True if the server has every readable row. */
export async function runImport(paths: string[], { again = false } = {}): Promise<boolean> {
  const roots = paths.length > 0 ? paths : [claudeProjectsDir()].filter(existsSync);
  const report = await withProgress((draw) =>
    importTranscripts(roots, {
      again,
      onProgress: (done, total) => draw(done / (total || 1), `${megabytes(done)} of ${megabytes(total)} MB`),
    }),
  ).catch(explain);
  const nothingFound = `Found no transcripts in ${paths.join(", ") || claudeProjectsDir()}.`;
  console.log(report.files > 0 ? report.summary().join("\n") : nothingFound);
  for (const problem of report.problems()) console.error(problem);
  return report.failures.size === 0;
}
