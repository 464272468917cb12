import type { BlockKind, Decider } from "@/lib/model/block";
import type { CollectorEvent } from "@/lib/model/collector-event";
import type { JsonObject, Source } from "@/lib/model/record";
import { noTokens, type Tokens } from "@/lib/model/usage";
import type { Random } from "../random";
import type { Project } from "../team/project";
import type { DemoSession, Observation, Person, TrueSwitch, Truth } from "../types";
import { Thread } from "./thread";

const CLIENT_VERSION = "2.1.358";

type WithoutSession<Event> = Event extends unknown ? Omit<Event, "session_id"> : never;

/** Work that goes on after its call has returned. */
export interface BackgroundTask {
  endMs: number;
  /** The tags of the notification that reports its end. */
  tags: Record<string, string>;
}

export interface Setting {
  random: Random;
  person: Person;
  project: Project;
  branch: string;
  startMs: number;
  /** When the demo is looked at, if that is much later. */
  todayMs?: number;
}

/** A simulated Claude Code session: its clock, its state, and what each source writes about it. */
export class Session {
  readonly id: string;
  readonly random: Random;
  readonly person: Person;
  readonly project: Project;
  readonly homeDir: string;
  readonly cwd: string;
  readonly observations: Observation[] = [];
  readonly forks: Session[] = [];
  readonly truth: Truth = {
    prompts: 0,
    toolCalls: 0,
    failedToolCalls: 0,
    subagents: 0,
    tokens: noTokens(),
    costNanos: 0,
    blocks: [],
    switches: [],
  };
  /** Claude Code's own running totals by model. A fork inherits them. */
  spend = new Map<string, { tokens: Tokens; nanos: number }>();
  main: Thread;
  /** Where the shell is, after a `cd`. */
  shellDir: string;
  /** The work of whose end the model has not been told. */
  background: BackgroundTask[] = [];
  nowMs: number;
  permissionMode: string;
  promptId?: string;
  /** The last applied switch, until a response shows what it wrote. */
  unsettled?: TrueSwitch;

  constructor(readonly setting: Setting) {
    this.random = setting.random;
    this.person = setting.person;
    this.project = setting.project;
    this.nowMs = setting.startMs;
    this.id = this.random.uuid();
    this.homeDir = `/home/${this.person.handle}`;
    this.cwd = `${this.homeDir}/${this.project.name}`;
    this.shellDir = this.cwd;
    this.permissionMode = this.person.permissionMode;
    this.main = new Thread(this.person.model, this.person.cacheTtl, this.random.between(34_000, 46_000));
  }

  get transcriptStem() {
    return `${this.homeDir}/.claude/projects/${this.cwd.replaceAll("/", "-")}/${this.id}`;
  }

  /** Lets about this much time pass. */
  wait(meanMs: number): number {
    const ms = this.random.around(meanMs);
    this.nowMs += ms;
    return ms;
  }

  observe(source: Source, payload: JsonObject) {
    this.nowMs += 1;
    if (this.person.sources.includes(source)) this.observations.push({ atMs: this.nowMs, source, payload });
  }

  hook(name: string, fields: JsonObject = {}) {
    const common = { session_id: this.id, transcript_path: `${this.transcriptStem}.jsonl`, cwd: this.shellDir };
    this.observe("hook", { ...common, prompt_id: this.promptId, hook_event_name: name, ...fields });
  }

  /** Tool and stop events also say in which thread, and in which mode, they happened. */
  threadHook({ agent, model }: Thread, name: string, fields: JsonObject) {
    this.hook(name, {
      permission_mode: this.permissionMode,
      agent_id: agent?.id,
      agent_type: agent?.type,
      model,
      ...fields,
    });
  }

  row(thread: Thread, type: string, fields: JsonObject): string {
    const uuid = this.random.uuid();
    this.observe("transcript", {
      parentUuid: thread.lastUuid,
      isSidechain: thread.agent !== undefined,
      agentId: thread.agent?.id,
      type,
      ...fields,
      uuid,
      timestamp: new Date(this.nowMs + 1).toISOString(),
      userType: "external",
      entrypoint: this.person.headless ? "sdk-cli" : "cli",
      cwd: this.shellDir,
      sessionId: this.id,
      version: CLIENT_VERSION,
      gitBranch: this.setting.branch,
    });
    thread.lastUuid = uuid;
    return uuid;
  }

  userRow(thread: Thread, content: unknown, fields?: JsonObject): string {
    return this.row(thread, "user", { promptId: this.promptId, message: { role: "user", content }, ...fields });
  }

  systemRow(subtype: string, fields: JsonObject) {
    this.row(this.main, "system", { subtype, level: "info", isMeta: false, ...fields });
  }

  log(name: string, attributes: JsonObject) {
    this.observe("otlp", {
      "service.version": CLIENT_VERSION,
      team: this.person.team,
      "session.id": this.id,
      "prompt.id": this.promptId,
      "event.name": name,
      "event.timestamp": new Date(this.nowMs + 1).toISOString(),
      ...attributes,
    });
  }

  collect(event: WithoutSession<CollectorEvent>) {
    this.observe("collector", { session_id: this.id, ...event });
  }

  noteBlock(kind: BlockKind, by: Decider, toolUseId: string | null = null) {
    this.truth.blocks.push({ kind, by, toolUseId });
  }

  finish(): DemoSession {
    const { id, person, project, truth } = this;
    const context = {
      machine: person.machine,
      user: person.handle,
      repo: `git.example.com/demo/${project.name}`,
      branch: this.setting.branch,
    };
    return { id, person, context, truth, observations: this.observations.toSorted((a, b) => a.atMs - b.atMs) };
  }
}
