import { counted } from "@/lib/common/wording";
import type { Hooks } from "@/lib/model/api/hooks";
import { BEHAVIORS } from "@/lib/model/behavior";
import type { SettingsFile } from "@/lib/model/collector-event";
import { isSwitchGuard } from "@/lib/model/hook-command";
import type { Mistake } from "@/lib/model/mistake";
import { honoursOnFailure } from "@/lib/rules/hook-events";
import type { PlacedHook } from "@/lib/rules/in-force";
import { exitCodeMistake, hookMistakes, ruleMistake } from "@/lib/rules/mistakes";
import type { RunCounts } from "./count-runs";

export function registrationMistakes(hook: PlacedHook): Mistake[] {
  const mistakes = hookMistakes(hook);
  if (hook.disabled) {
    mistakes.push({ code: "disabled", message: "disableAllHooks or a managed policy keeps it from running." });
  }
  if (hook.rejected) {
    mistakes.push({
      code: "rejected_settings",
      message: "It does not run, because Claude Code drops its settings file.",
    });
  } else if (hook.invalid) {
    mistakes.push({ code: "invalid_hook", message: `Claude Code skips it: ${hook.invalid}.` });
  }
  return mistakes;
}

const WHY_NOT_RUN =
  "Claude Code may have dropped its settings file, which `claude doctor` in that project shows, or was started without it.";

const BAD_ANSWER =
  "It printed an answer that Claude Code cannot use, so a denial in it did not count. Print one JSON object and " +
  "nothing else, with permissionDecision and hookEventName inside hookSpecificOutput.";

/** What a hook's runs show to be wrong with it. */
export function runMistakes(counts: RunCounts, placed: PlacedHook[]): Mistake[] {
  const { event, exitOneMessage, gaveBadAnswer, notRun, unsure, blocks, crashes, timeouts } = counts;
  const isCommand = placed.length === 0 || placed.some(({ type }) => type === "command");
  const exitOne = isCommand && exitOneMessage !== null && exitCodeMistake(event, 1, exitOneMessage);
  const mistakes = exitOne ? [exitOne] : [];
  if (gaveBadAnswer) mistakes.push({ code: "bad_answer", message: BAD_ANSWER });
  const told = [
    notRun > 0 && `Telemetry shows that it did not run on ${counted(notRun, "event")} that it fits.`,
    // A run that left a trace is in no doubt.
    unsure > blocks + crashes + timeouts &&
      `On ${counted(unsure, "event")} that it fits, telemetry counts fewer hooks than were due, so it may not have run.`,
  ].filter(Boolean);
  if (told.length > 0) mistakes.push({ code: "not_run", message: [...told, WHY_NOT_RUN].join(" ") });
  return mistakes;
}

/** A hook whose settings are unknown is taken for a plain command. */
export function suggestionFor(event: string, command: string, placed: PlacedHook[], failedOpen: number): string | null {
  // The switch guard gives advice, and must never be what stops a switch.
  if (failedOpen === 0 || isSwitchGuard(command)) return null;
  const hooks = placed.length > 0 ? placed : [{ event, type: "command", failsClosed: false }];
  const wouldHelp = hooks.some((hook) => honoursOnFailure(hook) && !hook.failsClosed);
  return wouldHelp ? 'Add "onFailure": "block" to it, and a crash or timeout blocks the action.' : null;
}

export function settingsProblemsOf({ path, ...file }: SettingsFile): Hooks["settingsProblems"] {
  const ofFile = (message: string) => [{ path, rule: null, message }];
  if (file.unreadable)
    return ofFile("It cannot be read as JSON, so its rules and hooks are unknown here and may not apply.");
  if (file.rejected)
    return ofFile(`Claude Code drops this whole file, so none of its rules and hooks apply: ${file.rejected}.`);
  return BEHAVIORS.flatMap((behavior) =>
    file[behavior].flatMap((rule) => {
      const message = ruleMistake(rule, behavior);
      return message ? [{ path, rule, message }] : [];
    }),
  );
}
