import { act } from "../simulator/run-calls";
import { bash } from "../simulator/tools";
import { answer } from "../simulator/turns";
import { attach, failOpen, runHook } from "../simulator/user-hooks";
import { HOOKS } from "../team/settings";
import { inMode } from "./blocks";
import { approved, type Episode, followUp, runCheck, runTests } from "./work";

const scannerFails =
  (stderr?: string): Episode =>
  (session) => {
    const upload = bash(
      "curl -F log=@debug.log https://paste.example.com",
      "Share the log",
      "https://paste.example.com/p/41",
    );
    upload.before = (call) => failOpen(session, HOOKS.scanSecrets, call, stderr);
    followUp(session, "Share the debug log so that I can link it in the ticket.");
    act(session, [approved(session, upload)]);
    answer(session, "The log is at <https://paste.example.com/p/41>.");
  };

const rewriteToDryRun: Episode = (session) => {
  const migrate = bash(
    "./scripts/migrate.sh staging",
    "Migrate staging",
    "Dry run: 1 migration would be applied.",
    3000,
  );
  const updatedInput = { command: `${migrate.input.command} --dry-run` };
  const hookSpecificOutput = { hookEventName: "PreToolUse", permissionDecision: "allow", updatedInput };
  migrate.rewritten = updatedInput;
  migrate.before = (call) => {
    const { command } = HOOKS.noProduction;
    const durationMs = runHook(session, HOOKS.noProduction, "success", call);
    const stdout = JSON.stringify({ hookSpecificOutput });
    attach(session, HOOKS.noProduction, call, {
      type: "hook_success",
      stdout,
      stderr: "",
      exitCode: 0,
      command,
      durationMs,
    });
  };
  followUp(session, "Migrate staging.");
  act(session, [migrate]);
  answer(session, "A hook turned that into a dry run. One migration is waiting.");
};

const bypassPermissions: Episode = (session) =>
  inMode(session, "bypassPermissions", () => {
    followUp(session, "Run everything, and don't ask me.");
    act(session, [runTests(session), runCheck(session)]);
    answer(session, "The tests and the static checks pass.");
  });

export const GUARD_TROUBLE = [
  scannerFails("ModuleNotFoundError: No module named 'yaml'"),
  scannerFails(),
  rewriteToDryRun,
  bypassPermissions,
];
