import { groupBy } from "@/lib/common/lists";
import type { FactOf } from "@/lib/model/fact";
import { hookRunsOn } from "@/lib/rules/hook-matcher";
import { commandsOf, type PlacedHook } from "@/lib/rules/in-force";
import { HOOK_LAG_MS } from "../correlate";
import type { ToolCall } from "../timeline/calls";
import type { Policies } from "./policy";

type HookRunFact = FactOf<"hook-run">;

const CONNECTION = /^connect E[A-Z]+ (\S+):(\d+)$/;
const LOOKUP = /^getaddrinfo E[A-Z_]+ (\S+)$/;
const MCP_SERVER = /^MCP server '([^']+)'/;

/** Whether the hook can have failed with this error, by the address or server that the error names. */
function mayFailWith({ type, command }: PlacedHook, error: string): boolean {
  const server = MCP_SERVER.exec(error)?.[1];
  if (server) return type === "mcp_tool" && command.startsWith(`${server}/`);
  const [connection, lookup] = [CONNECTION.exec(error), LOOKUP.exec(error)];
  if (!connection && !lookup) return type === "http" || type === "mcp_tool";
  if (type !== "http" || !URL.canParse(command)) return false;
  const { hostname, port, protocol } = new URL(command);
  if (lookup) return hostname === lookup[1];
  // The error has the address that a host's name stands for.
  const isSameHost = hostname === connection?.[1] || !/^[\d.]+$/.test(hostname);
  return isSameHost && (port || (protocol === "https:" ? "443" : "80")) === connection?.[2];
}

/** Without a call, only the time ties the runs of one event together. */
const occasionOf = ({ event, toolUseId, at }: HookRunFact): string =>
  `${event} ${toolUseId ?? Math.floor(at / HOOK_LAG_MS)}`;

/**
 * Claude Code does not say which HTTP or MCP hook failed. A failure is given a name only where no other hook that was
 * due can have had that error.
 */
export function remoteHookNamer(reports: readonly HookRunFact[], callById: Map<string, ToolCall>, policies: Policies) {
  const byOccasion = groupBy(reports.some((report) => report.remote) ? reports : [], occasionOf);
  return (report: HookRunFact): string | undefined => {
    const policy = report.remote && policies.at(report.at);
    const error = report.text?.body;
    if (!policy || !error) return undefined;
    const call = callById.get(report.toolUseId ?? "");
    const occasion = { event: report.event, subject: report.tool ?? null, call: call && policies.analysed(call) };
    const due = policy.hooks.filter(
      (hook) => mayFailWith(hook, error) && hookRunsOn(hook, occasion, policy.snapshot.projectDir),
    );
    const together = byOccasion.get(occasionOf(report)) ?? [];
    const named = report.toolUseId ? together.map((run) => run.text?.hook) : [];
    const left = commandsOf(due).filter((command) => !named.includes(command));
    // Hooks on one server fail alike, so as many errors as hooks are one for each.
    const alike = together.filter((run) => run.remote && run.text?.body === error);
    return left.length <= alike.length ? left[alike.indexOf(report) % left.length] : undefined;
  };
}
