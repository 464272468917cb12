import { groupBy } from "@/lib/common/lists";
import { memoise } from "@/lib/common/memoise";
import { type Reach, reachOf, reachOfScript, scriptsRunBy } from "@/lib/rules/reach";
import type { Story } from "../story";
import type { Call } from "../timeline/calls";

/** A command is read no further for a script that it writes. */
const MAX_SCRIPT_CHARS = 10_000;

/** What each call names, itself and through the scripts that it runs, where a call of its turn wrote those. */
export function reachesOf({ calls, policies, toolBlocks }: Story): (call: Call) => Reach[] {
  const byTurn = groupBy(calls, (call) => call.turn?.id ?? "");
  /** By the call that runs them. A shell command that writes a file holds its text, as in a here-document. */
  const scriptsIn = memoise((turnId: string) => {
    const written = new Map<string, string>();
    const run = new Map<Call, string[]>();
    for (const call of byTurn.get(turnId) ?? []) {
      const analysed = policies.analysed(call);
      const text = call.script ?? call.input?.target?.command?.slice(0, MAX_SCRIPT_CHARS);
      if (text && !toolBlocks.has(call.id)) {
        for (const { path, writes } of analysed.files) if (writes) written.set(path, text);
      }
      run.set(
        call,
        scriptsRunBy(analysed).flatMap((path) => written.get(path) ?? []),
      );
    }
    return run;
  });
  return memoise((call: Call) => {
    const analysed = policies.analysed(call);
    const scripts = scriptsRunBy(analysed).length > 0 ? (scriptsIn(call.turn?.id ?? "").get(call) ?? []) : [];
    return [reachOf(analysed), ...scripts.map((text) => reachOfScript(text, analysed))];
  });
}
