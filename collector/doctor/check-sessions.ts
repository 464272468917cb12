import { existsSync } from "node:fs";
import { counted } from "@/lib/common/wording";
import { readDestination } from "../destination";
import { isWithin } from "../files";
import { describeOffer, foldersToOffer } from "../follower/choices";
import { describeFollowing, NO_FOLLOWER, START_FOLLOWER, whyIdle } from "../follower/describe";
import { configDirOf, installedFolders } from "../follower/followed-folders";
import { isFollowerRunning } from "../follower/presence";
import { openStretchOf } from "../follower/stretches";
import { describeSkip, placesOf, type Skip, settingsChangedSince, whySkipped } from "../follower/why-skipped";
import { claudeConfigDir } from "../paths";
import { RoutingRule } from "../routing/rule";
import { snapshotSettings } from "../snapshot";
import { readSession } from "../uploader/sessions";
import { type Finding, fail, ok, warn } from "./finding";
import { whyHooksAreOff } from "./hooks-off";
import { type RecentSession, recentSessions } from "./recent-sessions";

const UNEXPLAINED =
  "Run `claude doctor` to see whether Claude Code drops your settings. It also runs no hook of yours with --bare or " +
  "--safe-mode, in a container, or with setting sources that leave out `user`.";
const CHOSEN: Skip["cause"][] = ["off", "disabled", "excluded", "no-folder"];
const MOST_NAMED = 3;

interface Fate {
  outcome: "followed" | "skipped" | "missed";
  text: string;
}

const runOf = ({ transcript, cwd, beganAtMs }: RecentSession) => ({
  transcript,
  folder: cwd,
  fromMs: beganAtMs,
  unwatchedSinceMs: beganAtMs,
});

/** Of a session without hook events. It is skipped where the person's own settings say so. */
function fateOf(session: RecentSession, rule: RoutingRule): Fate {
  const stretch = openStretchOf(readSession(session.sessionId));
  const isJudged = stretch?.fromMs !== undefined;
  const skip = isJudged ? stretch.skipped : whySkipped(runOf(session), rule);
  if (skip && CHOSEN.includes(skip.cause)) return { outcome: "skipped", text: `It is skipped: ${describeSkip(skip)}` };
  if (skip) return { outcome: "missed", text: `It is missed: ${describeSkip(skip)} \`hookscope import\` sends it.` };
  if (isJudged) return { outcome: "followed", text: "It is followed from its transcript." };
  if (isFollowerRunning()) return { outcome: "followed", text: "It will be followed within a minute." };
  return { outcome: "missed", text: `It is missed so far, as no follower runs. ${START_FOLLOWER}` };
}

/** False in a folder that is only followed. */
const hasHooksFor = ({ transcript }: RecentSession) =>
  configDirOf(transcript) === claudeConfigDir() || installedFolders().some(({ path }) => isWithin(path, transcript));

/** What says that the session should have run the hook, and so that the hook is broken. */
function faultOf(session: RecentSession, hasAnyRunHook: boolean): string | undefined {
  const { transcript, cwd = process.cwd(), entrypoint } = session;
  if (!hasHooksFor(session)) return undefined;
  const setting = whyHooksAreOff(snapshotSettings(cwd, placesOf(transcript)).files);
  if (setting || !existsSync(cwd)) return setting;
  // A script often leaves the hooks out, and a person seldom does. A changed file may have held the cause.
  const isScripted = entrypoint?.startsWith("sdk");
  return isScripted && (hasAnyRunHook || !settingsChangedSince(runOf(session))) ? undefined : UNEXPLAINED;
}

const nameOf = ({ sessionId, timestamp, cwd }: RecentSession) =>
  `${sessionId}, begun ${timestamp}${cwd ? ` in ${cwd}` : ""}`;

function summaryOf(sessions: RecentSession[], fates: Fate[]): Finding {
  const count = (outcome: Fate["outcome"]) => fates.filter((fate) => fate.outcome === outcome).length;
  return (count("missed") > 0 ? warn : ok)(
    `Of the last ${counted(sessions.length, "session")}: ${sessions.length - fates.length} with hook events, ` +
      `${count("followed")} followed, ${count("skipped")} skipped, ${count("missed")} missed.`,
  );
}

/** The other checks show that the hook would work. Only a session shows that Claude Code runs it. */
export function checkSessions(): Finding[] {
  const sessions = recentSessions();
  const [latest] = sessions;
  if (!latest) return [ok("No session has begun since the install.")];
  const rule = new RoutingRule(readDestination());
  const lastHooked = sessions.findIndex(({ hasRunHook }) => hasRunHook);
  const unhooked = sessions.flatMap((session, place) => {
    if (session.hasRunHook) return [];
    // A followed session must not cover up an earlier one's broken hook. One that ran the hook shows it mended.
    const fault = lastHooked < 0 || place < lastHooked ? faultOf(session, lastHooked >= 0) : undefined;
    return { session, fault, ...fateOf(session, rule) };
  });
  const isWorthNaming = ({ session, fault, outcome }: (typeof unhooked)[number]) =>
    session === latest || fault !== undefined || outcome !== "followed";
  const faultsFirst = unhooked.filter(isWorthNaming).sort((a, b) => Number(!a.fault) - Number(!b.fault));
  const named = faultsFirst.slice(0, MOST_NAMED).map(({ session, fault, outcome, text }) => {
    const subject = `${session === latest ? "The latest" : "An earlier"} session (${nameOf(session)})`;
    const told = `${subject} left a transcript and no hook event.`;
    if (fault) return fail(`${told} ${fault} ${text} This passes again once a session runs the hook.`);
    if (session !== latest) return warn(`${told} ${text}`);
    if (!hasHooksFor(session)) return { followed: ok, skipped: warn, missed: fail }[outcome](`${told} ${text}`);
    return (outcome === "missed" ? fail : warn)(`${told} ${UNEXPLAINED} ${text}`);
  });
  return [
    ...(latest.hasRunHook ? [ok(`The latest session, ${latest.sessionId}, ran the hook.`)] : []),
    ...named,
    ...(unhooked.length > 0 && sessions.length > 1 ? [summaryOf(sessions, unhooked)] : []),
  ];
}

export function checkFollower(): Finding[] {
  const idle = whyIdle();
  if (idle) return [ok(idle)];
  const state = isFollowerRunning() ? ok(describeFollowing()) : warn(NO_FOLLOWER);
  return [state, ...foldersToOffer().map(describeOffer).map(ok)];
}
