import { readDestination } from "../destination";
import { readFollowing } from "../routing/following";
import { RoutingRule } from "../routing/rule";
import { knownFolders } from "./followed-folders";

export type FollowLevel = "off" | "local" | "team";

export const START_FOLLOWER = "Run `hookscope follow`, or keep the local server or the login service running.";
export const NO_FOLLOWER = `No follower runs, so sessions that run no hook wait for one. ${START_FOLLOWER}`;

/** An opt-in that was given for another team, or another person, does not count. */
export function followLevel(): FollowLevel {
  if (readFollowing().isOff) return "off";
  return new RoutingRule(readDestination()).sendsFollowedToTeam ? "team" : "local";
}

/** Why no session is followed at present, if none is. */
export function whyIdle(): string | undefined {
  if (knownFolders().length === 0) return "Nothing is followed until you run `hookscope install`.";
  const level = followLevel();
  if (level === "off") return "Following is switched off. `hookscope config follow local` or `team` switches it on.";
  if (level === "team" || readDestination().kind === "local") return undefined;
  return "Sessions that run no hook, such as `claude --bare`, go to the team only after `hookscope config follow team`.";
}

export const describeFollowing = (): string =>
  whyIdle() ??
  `Following sessions that run no hook in ${knownFolders()
    .map(({ path }) => path)
    .join(", ")}.`;
