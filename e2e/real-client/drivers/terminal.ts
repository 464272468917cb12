import { execFile } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "@playwright/test";
import { findProgram } from "@/scripts/find-program.mjs";
import { EXIT, type Step } from "../scenario";
import { inputOf } from "../script";
import type { AskedCall } from "../script-calls";
import { holdsWithin, until } from "../until";
import type { Driver, Launch } from "./driver";
import { watchEvents } from "./hook-events";

const TURN_ENDS = ["Stop", "StopFailure", "Interrupt"];
const WATCHED = [
  "SessionStart",
  "UserPromptSubmit",
  "PermissionRequest",
  "PostModelSwitch",
  "PostCompact",
  ...TURN_ENDS,
];
/** Prints the client's process id. In a wider window the client opens a panel beside the conversation. */
const NEW_SESSION = ["new-session", "-d", "-x", "100", "-y", "50", "-P", "-F", "#{pane_pid}"];
const PRESS_AGAIN_MS = 1500;

/** The box to type in is drawn between two lines. */
const INPUT_BOX = /─{20}[^\n]*\n❯([^─]*)\n─{20}/;
const REFUSAL = /blocked by|Kept model as/;
/** From the last line across the window down to the first choice. */
const DIALOG = /[─▔][^─▔]*❯ \d\. /;

/** A call's command or path. */
const subjectOf = ({ declared: { input } }: AskedCall) => String(Object.values(input)[0]);

const isForPerson = ({ declared, truth }: AskedCall) =>
  declared.answer && declared.answer !== "wait" && truth.answeredAt === undefined;

const unwrapped = (text: string) => text.replace(/\s/g, "");

const fromLastInput = (screen: string) => screen.split(INPUT_BOX)[0]?.split("\n❯").at(-1) ?? "";

/** A refusal ends by quoting the prompt, or follows the command. */
function isRefused(step: Step, screen: string): boolean {
  if (step.prompt) return unwrapped(screen).includes(unwrapped(`Original prompt: ${step.prompt}`));
  const lastInput = fromLastInput(screen);
  return lastInput.includes(inputOf(step)) && REFUSAL.test(lastInput);
}

/** The interactive client, in a tmux server of its own. */
export function terminalDriver({ binary, args, cwd, env, script, scratchDir, log }: Launch): Driver {
  if (!findProgram("tmux")) test.skip(true, "needs tmux");
  const options = ["-u", "-f", "/dev/null", "-S", join(mkdtempSync(join(scratchDir, "tmux-")), "s")];
  const tmux = (...words: string[]) =>
    new Promise<string | null>((resolve) =>
      execFile("tmux", [...options, ...words], { cwd, env }, (error, output) => resolve(error ? null : output)),
    );
  const screen = async () => (await tmux("capture-pane", "-p")) ?? "";
  const isRunning = async () => (await tmux("has-session")) !== null;
  const typedText = async () => INPUT_BOX.exec(await screen())?.[1] ?? "";
  const shows = async (pattern: RegExp) => pattern.test(await screen());
  const events = watchEvents(scratchDir, WATCHED);
  const started = events.since(["SessionStart"]);
  const asked = events.since(["PermissionRequest"]);
  const pid = tmux(...NEW_SESSION, binary, "--settings", events.settings, ...args);
  const ready = pid.then(() => until(async () => started().length > 0 && (await shows(INPUT_BOX)), screen));

  /** The client drops keys that come just after it has drawn something, so they are sent until they have their effect. */
  const press = (keys: string[], worked: () => unknown) =>
    until(async () => {
      await tmux("send-keys", ...keys);
      return holdsWithin(PRESS_AGAIN_MS, worked);
    }, screen);

  async function type(text: string) {
    const isTyped = async () => unwrapped(await typedText()).startsWith(unwrapped(text));
    const submitted = events.since(["UserPromptSubmit"]);
    // C-u empties the box, into which a prompt comes back when it is blocked or interrupted before any answer.
    await press(["C-u", ";", "send-keys", "-l", text], isTyped);
    await press(["Enter"], async () => !(await isTyped()) || submitted().some((event) => event.includes(text)));
  }

  /** Answers the dialog that shows `subject`. A pattern finds the key on the screen. */
  async function choose(key: string | RegExp, subject = "", beforePress?: () => void) {
    const isOpen = async () => DIALOG.exec(await screen())?.[0].includes(subject);
    await until(isOpen, screen);
    const dialog = await screen();
    log(dialog);
    beforePress?.();
    await press([typeof key === "string" ? key : (key.exec(dialog)?.[1] ?? "")], async () => !(await isOpen()));
  }

  async function answerPermission() {
    const call = script.calls.find(
      (call) => isForPerson(call) && asked().some((event) => event.includes(JSON.stringify(subjectOf(call)))),
    );
    if (!call) return;
    const key = call.declared.answer === "yes" ? "1" : call.declared.answer === "no" ? /(\d)\. No\b/ : "Escape";
    await choose(key, basename(subjectOf(call)).slice(-20), () => script.answerPrompt(call, true));
  }

  async function playTurn(step: Step) {
    const ended = events.since(TURN_ENDS);
    const before = script.turnsAsked;
    const blockedStops = step.replies?.filter((reply) => reply.stopBlocked).length ?? 0;
    if (!step.finish) await type(inputOf(step));
    await until(async () => {
      await answerPermission();
      return script.idle && ended().length >= Math.max(1, script.turnsAsked - before) + blockedStops;
    }, screen);
  }

  /** A step that the model does not answer: a switch, a compaction, or anything that is refused. */
  async function playCommand(step: Step) {
    const done = events.since([step.model ? "PostModelSwitch" : "PostCompact"]);
    const isOver = async () => (step.blocked ? isRefused(step, await screen()) : done().length > 0);
    await type(inputOf(step));
    await until(async () => (await isOver()) || (await shows(DIALOG)), screen);
    if (!(await isOver())) await choose(step.blocked ? "Escape" : "1");
    await until(isOver, screen);
    // The client dates the command's rows after the hook, when it shows the outcome.
    if (step.model && !step.blocked)
      await until(async () => fromLastInput(await screen()).includes("Set model to"), screen);
  }

  return {
    person: {
      stopsSubagents: false,
      type,
      async interrupt() {
        await tmux("send-keys", "Escape");
      },
    },
    async play(step) {
      await ready;
      await (step.model || step.compact || step.blocked ? playCommand(step) : playTurn(step));
      await until(async () => !(await shows(/esc to interrupt/)), screen);
      if (step.shows) await until(async () => (await screen()).includes(`${step.shows}`), screen);
      log(await screen());
    },
    async finish() {
      await type(EXIT);
      const isGone = async () => !(await isRunning());
      // It asks first if background work still runs.
      await until(async () => (await isGone()) || (await shows(DIALOG)), screen);
      if (!(await isGone())) await press(["Enter"], isGone);
    },
    async kill() {
      // A client that only loses its terminal goes on writing files for a while.
      if (await isRunning()) process.kill(Number(await pid), "SIGKILL");
      await tmux("kill-server");
    },
  };
}
