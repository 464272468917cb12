import { existsSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { attempt } from "@/lib/common/errors";
import type { Destination } from "../destination";
import { namesIn, readJson, writePrivate } from "../files";
import { sessionsDir } from "../paths";
import { readHistory } from "../routing/history";
import { earlierSessionsDir, LOCAL } from "../routing/recipients";
import type { Cursor } from "../transcripts/cursor";
import { type Session, sessionFile } from "./sessions";

interface EarlierSession extends Pick<Session, "id" | "projectDir" | "transcript"> {
  privateFolder?: string;
  cursors: Record<string, Cursor & { privateFolder?: string; hasWithheld?: boolean }>;
}

function upgraded({ id, projectDir, transcript, privateFolder, cursors }: EarlierSession): Session {
  const files = Object.values(cursors);
  const folders = [projectDir, privateFolder, ...files.map((cursor) => cursor.privateFolder)];
  for (const cursor of files) if (cursor.hasWithheld) cursor.periods = [0];
  const visits = Object.fromEntries(folders.flatMap((folder) => (folder ? [[folder, 0]] : [])));
  return { id, projectDir, transcript, visits, cursors };
}

/** Takes over the sessions that 0.2.0 was following for this destination, which had a folder of its own. */
export function upgradeSessions({ kind, connection }: Destination): void {
  const dir = kind === "local" ? sessionsDir(LOCAL) : connection && earlierSessionsDir(connection.url);
  if (!dir || !existsSync(dir)) return;
  // The history tells by this folder whom the outbox of 0.2.0 was for.
  readHistory();
  for (const name of [...namesIn(dir)]) {
    const path = join(dir, name);
    attempt(() => {
      const earlier = readJson<EarlierSession>(path);
      if (earlier && !existsSync(sessionFile(earlier.id))) {
        writePrivate(sessionFile(earlier.id), JSON.stringify(upgraded(earlier)), { fsync: false });
        const { mtime } = statSync(path);
        utimesSync(sessionFile(earlier.id), mtime, mtime);
      }
      rmSync(path);
    });
  }
}
