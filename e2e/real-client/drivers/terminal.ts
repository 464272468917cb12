import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { test } from "@playwright/test";
import { findProgram } from "@/scripts/find-program.mjs";
import { commandHook, type Reply, type Step } from "../scenario";
import { type Driver, inputOf, type Launch, until } from "./driver";

const TURN_ENDS = ["Stop", "StopFailure", "Interrupt", "PostCompact"];
const BLOCKABLE = ["UserPromptSubmit", "PreModelSwitch", "PreCompact"];
const WATCHED = ["SessionStart", "PermissionRequest", "PostModelSwitch", ...BLOCKABLE, ...TURN_ENDS];
/** The client ignores keys for a moment after it has drawn a dialog. */
const SETTLE_MS = 2000;

/** The screen does not say when a turn is over, so hooks of the driver's own leave a file for each event. */
function watchEvents(scratchDir: string) {
  const folder = mkdtempSync(join(scratchDir, "events-"));
  const hooks = WATCHED.map((name) => [name, [commandHook(`cat >'${folder}/${name}.'$$`)]]);
  const count = (names: string[]) => readdirSync(folder).filter((f) => names.includes(f.split(".")[0] ?? "")).length;
  return {
    settings: JSON.stringify({ hooks: Object.fromEntries(hooks) }),
    /** Starts to count the events of these names. */
    since(names: string[]) {
      const before = count(names);
      return () => count(names) - before;
    },
  };
}

const answersOf = (replies: Reply[] = []): string[] =>
  replies
    .flatMap((reply) => reply.tools ?? [])
    .flatMap(({ answer, subagent }) => [...(answer && answer !== "wait" ? [answer] : []), ...answersOf(subagent)]);

function endsOf(step: Step) {
  if (step.blocked) return BLOCKABLE;
  return step.model ? ["PostModelSwitch"] : TURN_ENDS;
}

/** The interactive client, in a tmux server of its own. */
export function terminalDriver({ binary, args, cwd, env, script, scratchDir, log }: Launch): Driver {
  test.skip(!findProgram("tmux"), "needs tmux");
  const options = ["-u", "-f", "/dev/null", "-S", join(scratchDir, "tmux")];
  const tmux = (...words: string[]) => spawnSync("tmux", [...options, ...words], { cwd, env, encoding: "utf8" });
  const screen = () => tmux("capture-pane", "-p").stdout;
  const events = watchEvents(scratchDir);
  const started = events.since(["SessionStart"]);
  let ready = false;

  const { error } = tmux("new-session", "-d", "-x", "160", "-y", "50", binary, "--settings", events.settings, ...args);
  if (error) throw new Error("Terminal scenarios need tmux.", { cause: error });

  async function settle(holds: () => unknown) {
    await until(holds, screen);
    await sleep(SETTLE_MS);
    log(screen());
  }

  async function type(text: string) {
    tmux("send-keys", "-l", text);
    // An Enter that a busy client reads together with the text counts as part of a paste.
    await until(() => screen().includes(text.slice(0, 20).trim()), screen);
    await sleep(700);
    tmux("send-keys", "Enter");
  }

  function keyFor(answer: string) {
    if (answer === "no") return screen().match(/(\d)\. No\b/)?.[1] ?? "";
    return answer === "yes" ? "1" : "Escape";
  }

  return {
    async play(step) {
      if (!ready) await settle(() => started() && screen().includes("❯"));
      ready = true;
      const asked = events.since(["PermissionRequest"]);
      const switching = events.since(["PreModelSwitch"]);
      const ended = events.since(endsOf(step));
      await type(inputOf(step));
      for (const [index, answer] of answersOf(step.replies).entries()) {
        await settle(() => asked() > index && screen().includes("Do you want to"));
        tmux("send-keys", keyFor(answer));
      }
      if (step.model) {
        await settle(() => switching() && (step.blocked || ended() || screen().includes("1. Yes")));
        if (screen().includes("1. Yes")) tmux("send-keys", step.blocked ? "Escape" : "Enter");
      }
      await settle(() => script.replies.length === 0 && ended());
    },
    async finish() {
      await type("/exit");
      await until(() => tmux("has-session").status !== 0, screen);
    },
    kill: () => tmux("kill-server"),
  };
}
