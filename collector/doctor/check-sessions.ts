import { closeSync, openSync, statSync } from "node:fs";
import { join } from "node:path";
import { attempt } from "@/lib/common/errors";
import { namesIn } from "../files";
import { installedAtMs } from "../install/installs";
import { claudeProjectsDir } from "../paths";
import { snapshotSettings } from "../snapshot";
import { listInbox, readInboxFile } from "../spool/inbox";
import { type Head, lazyHead } from "../transcripts/head";
import { readSession } from "../uploader/sessions";
import { type Finding, fail, ok } from "./finding";
import { whyHooksAreOff } from "./hooks-off";

const UNEXPLAINED =
  "Run `claude doctor` to see whether Claude Code drops your settings. It also runs no hook of yours with --bare or " +
  "--safe-mode, or with setting sources that leave out `user`.";

function headOf(path: string): Head {
  const fd = openSync(path, "r");
  try {
    return lazyHead(fd, path)();
  } finally {
    closeSync(fd);
  }
}

/** The session that wrote last, of those that began after `sinceMs`. One that was running already may lack the hooks. */
function latestSession(sinceMs: number): Head | undefined {
  const root = claudeProjectsDir();
  const paths = [...namesIn(root)].flatMap((project) =>
    (attempt(() => [...namesIn(join(root, project))]) ?? [])
      .filter((name) => name.endsWith(".jsonl"))
      .map((name) => join(root, project, name)),
  );
  const written = paths
    .map((path) => ({ path, atMs: attempt(() => statSync(path).mtimeMs) ?? 0 }))
    .filter(({ atMs }) => atMs >= sinceMs)
    .sort((a, b) => b.atMs - a.atMs);
  for (const { path } of written) {
    const head = attempt(() => headOf(path));
    if (head?.sessionId && Date.parse(head.timestamp ?? "") >= sinceMs) return head;
  }
  return undefined;
}

function isInInbox(sessionId: string): boolean {
  for (const file of listInbox(() => {})) {
    const event = file.via === "record" ? null : readInboxFile(file);
    if (event && "sessionId" in event && event.sessionId === sessionId) return true;
  }
  return false;
}

/** The uploader notes a session before it takes its events from the inbox, so it is asked again afterwards. */
function hasHookEvent(sessionId: string): boolean {
  const isNoted = () => readSession(sessionId).transcript !== undefined;
  return isNoted() || isInInbox(sessionId) || isNoted();
}

/** The other checks show that the hook would work. Only a session shows that Claude Code runs it. */
export function checkSessions(): Finding {
  const sinceMs = installedAtMs();
  const { sessionId, cwd, timestamp } = (sinceMs !== undefined && latestSession(sinceMs)) || {};
  if (!sessionId) return ok("No session has begun since the install.");
  if (hasHookEvent(sessionId)) return ok(`The latest session, ${sessionId}, ran the hook.`);
  const why = whyHooksAreOff(snapshotSettings(cwd ?? process.cwd()).files) ?? UNEXPLAINED;
  return fail(
    `The latest session (${sessionId}, begun ${timestamp}${cwd ? ` in ${cwd}` : ""}) left a transcript and no hook event. ` +
      `${why} This passes again once a session is recorded, and \`hookscope import\` sends what was missed.`,
  );
}
