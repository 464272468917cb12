import { memoise } from "@/lib/common/memoise";
import type { SettingsSnapshot } from "@/lib/model/collector-event";
import { isCollectorHook } from "@/lib/model/hook-command";
import { isInForce, type PlacedHook, type PlacedRule, registeredHooks, rulesInForce } from "@/lib/rules/in-force";
import { type AnalysedCall, analyse } from "@/lib/rules/match";
import { foldersOf } from "@/lib/rules/paths";
import type { EnvironmentAt } from "../environment";
import { finalInputOf, type ToolCall } from "../timeline/calls";

/** The rules, and the user's own hooks, that applied at some moment. */
export interface Policy {
  snapshot: SettingsSnapshot;
  rules: PlacedRule[];
  hooks: PlacedHook[];
}

export interface Policies {
  /** Absent for a session without a snapshot. */
  at(at: number): Policy | undefined;
  analysed(call: ToolCall): AnalysedCall;
}

export function policiesOf(environmentAt: EnvironmentAt): Policies {
  const policyOf = memoise((snapshot: SettingsSnapshot) => ({
    snapshot,
    rules: rulesInForce(snapshot),
    hooks: registeredHooks(snapshot).filter((hook) => isInForce(hook) && !isCollectorHook(hook.command)),
  }));
  return {
    at(at) {
      const { settings } = environmentAt(at);
      return settings && policyOf(settings);
    },
    analysed: memoise((call: ToolCall) => {
      const { settings, cwd, firstCwd } = environmentAt(call.at);
      const folders = foldersOf({
        cwd: call.cwd ?? cwd,
        projectDir: settings?.projectDir || firstCwd,
        homeDir: settings?.homeDir,
      });
      const target = finalInputOf(call)?.target ?? {};
      return analyse({ tool: call.tool, target, ...folders });
    }),
  };
}
