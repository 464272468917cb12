import { type Action, type Reply, type Run, type Scenario, type Step, type ToolCall, work } from "../scenario";
import { backgroundCommand, changeFolder, needsApproval, plainCall, plainReply, subagent, useSkill } from "./calls";
import { Choices } from "./choices";
import { MODELS } from "./prices";
import { GUARDS, PROJECT, SKILLS, WINDOW_TOKENS } from "./project";

const isSubagent = (gate: string) => gate.startsWith("agent");

/** Writes the steps of one process of the client, and keeps track of what it leaves running. */
class RunWriter {
  /** The gates at which background work waits. */
  #running: string[] = [];
  #hasHistory = false;
  /** The client gives up on a context that fills again at once. */
  #wasFull = false;
  readonly #attended: boolean;

  constructor(
    private readonly choices: Choices,
    private readonly run: Omit<Run, "steps">,
    public model = run.model,
  ) {
    this.#attended = run.mode !== "print";
  }

  steps(): Step[] {
    const steps = [this.#prompt()];
    if (this.#attended) steps.push(...this.choices.some(1, 4, () => this.#laterSteps()).flat());
    const leftRunning = this.run.mode === "terminal" && this.choices.chance(0.3) ? 1 : 0;
    while (this.#running.length > leftRunning) steps.push(this.#finishBetweenTurns());
    return steps;
  }

  #laterSteps(): Step[] {
    const { choices } = this;
    const refused = { by: "hook", reason: GUARDS.prompt.reason } as const;
    return choices.oneOf([
      [6, () => [this.#prompt()]],
      [this.#running.length > 0 && 4, () => [this.#finishBetweenTurns()]],
      [2, () => [this.#switch(), this.#prompt()]],
      [1, () => [{ model: GUARDS.switch.word, blocked: { by: "hook", reason: GUARDS.switch.reason } }]],
      [this.#hasHistory && 1, () => [{ compact: true }, this.#prompt()]],
      [1, () => [{ prompt: `Show ${choices.name("secret")}, ${GUARDS.prompt.word}.`, blocked: refused }]],
    ]);
  }

  #switch(): Step {
    this.model = this.choices.pick(MODELS.filter((model) => model !== this.model));
    return { model: this.model, via: this.run.mode === "sdk" && this.choices.chance(0.5) ? "sdk" : undefined };
  }

  #prompt(): Step {
    const { choices } = this;
    const prompt = choices.chance(0.15)
      ? `/${choices.pick(SKILLS)} ${choices.name("release")}`
      : `Fix ${choices.name("bug")}.`;
    return { prompt, replies: this.#turn(choices.chance(0.1) ? 14 : 4) };
  }

  #finishBetweenTurns(): Step {
    const finish = this.#takeRunning();
    return { finish, replies: [...this.choices.some(0, 1, () => plainReply(this.choices)), { text: "It has ended." }] };
  }

  #takeRunning(): string {
    const gate = this.choices.pick(this.#running);
    this.#running = this.#running.filter((other) => other !== gate);
    return gate;
  }

  #turn(mostParts: number): Reply[] {
    const replies = this.choices.some(this.#attended ? 0 : 2, mostParts, () => this.#part()).flat();
    // Print mode would kill a command that outlasts the turn.
    while (!this.#attended && this.#running.length > 0) replies.push(...this.#finishMidTurn());
    return [...replies, ...this.#ending()];
  }

  #part(): Reply[] {
    const { choices } = this;
    const calling = (...tools: ToolCall[]) => [{ tools }];
    return choices.oneOf([
      [4, () => [plainReply(choices)]],
      [1, () => calling(changeFolder(choices))],
      [1, () => calling(useSkill(choices))],
      [2, () => calling(this.#approval())],
      [2, () => calling(...choices.some(1, 2, () => subagent(choices)))],
      [4, () => calling(...choices.some(1, 2, () => this.#launch()), ...choices.some(0, 1, () => plainCall(choices)))],
      [this.#running.length > 0 && 5, () => this.#finishMidTurn()],
      [this.#running.length > 0 && 1, () => calling({ name: "TaskStop", input: {}, stops: this.#takeRunning() })],
      [this.#attended && 2, () => this.#meanwhile(this.#typing())],
      [this.#hasHistory && !this.#wasFull && 1, () => this.#fillContext()],
    ]);
  }

  #fillContext(): Reply[] {
    this.#wasFull = true;
    return [{ ...plainReply(this.choices), extraTokens: WINDOW_TOKENS }];
  }

  #launch(): ToolCall {
    const gate = this.choices.name(this.choices.pick(["agent", "command"]));
    this.#running.push(gate);
    return isSubagent(gate) ? subagent(this.choices, gate) : backgroundCommand(this.choices, gate);
  }

  /** In the terminal a refusal ends the turn, so it is among the endings. */
  #approval(): ToolCall {
    const { choices, run } = this;
    if (!this.#attended || run.permissionMode === "dontAsk") return needsApproval(choices, { blocked: { by: "mode" } });
    if (run.mode === "terminal" || choices.chance(0.5)) return needsApproval(choices, { answer: "yes" });
    return needsApproval(choices, { answer: "no", blocked: { by: "user", reason: "Not now" } });
  }

  #typing(): Action {
    return { type: `Also ${this.choices.name("wish")}.` };
  }

  /** Has something happen while a command runs, or while the model thinks. */
  #meanwhile(action: Action): Reply[] {
    const { choices } = this;
    const during = [action];
    return [
      choices.chance(0.6) ? { tools: [work(choices.name("build"), { during })] } : { ...plainReply(choices), during },
    ];
  }

  /** The client takes a moment to notice the end, so more work follows. */
  #finishMidTurn(): Reply[] {
    return [...this.#meanwhile({ finish: this.#takeRunning() }), { tools: [work(this.choices.name("check"))] }];
  }

  #interruption(): Reply[] {
    if (this.run.mode === "sdk") this.#running = this.#running.filter((gate) => !isSubagent(gate));
    return this.#meanwhile({ interrupt: true });
  }

  #ending(): Reply[] {
    const { choices, run } = this;
    const asks = run.mode === "terminal" && run.permissionMode !== "dontAsk";
    const refusal = () =>
      needsApproval(choices, { answer: choices.pick(["no", "esc"] as const), blocked: { by: "user" } });
    const stopBlocked = { by: "hook", reason: GUARDS.stop.reason } as const;
    const ending = choices.oneOf<Reply[]>([
      [10, () => [{ text: "Done." }]],
      [1, () => [{ text: `${GUARDS.stop.word}.`, stopBlocked }, plainReply(choices), { text: "Now it is done." }]],
      [this.#attended && 1, () => [{ text: "Done.", during: [this.#typing()] }]],
      [this.#attended && 3, () => this.#interruption()],
      [1, () => [{ error: true }]],
      [asks && 2, () => [{ tools: [refusal()] }]],
    ]);
    this.#hasHistory ||= ending.at(-1)?.tools === undefined && !ending.at(-1)?.error;
    return ending;
  }
}

/** The scenario of a seed: up to three runs of the client, of which the later ones resume or fork an earlier one. */
export function generateScenario(seed: number): Scenario {
  const choices = new Choices(seed);
  const lastModels = new Map<string, string>();
  const runs = choices.some(1, 3, (): Run => {
    const from = lastModels.size > 0 ? choices.pick([...lastModels.keys()]) : undefined;
    const forks = from !== undefined && choices.chance(0.5);
    const run = {
      mode: choices.pick(["terminal", "terminal", "sdk", "sdk", "print"] as const),
      model: (from && choices.chance(0.7) && lastModels.get(from)) || choices.pick(MODELS),
      session: from && !forks ? from : choices.name("session"),
      forkOf: forks ? from : undefined,
      permissionMode: choices.chance(0.15) ? "dontAsk" : "default",
    };
    const writer = new RunWriter(choices, run);
    const steps = writer.steps();
    lastModels.set(run.session, writer.model);
    return { ...run, steps };
  });
  const settings = { ...PROJECT.settings, promptCacheTtl: choices.pick(["5m", "5m", "1h"] as const) };
  return { about: `Seed ${seed}`, settings, files: PROJECT.files, runs };
}
