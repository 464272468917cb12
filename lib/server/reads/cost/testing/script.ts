/** Writes one session's records by hand. Times are minutes after its start. */
export class Script {
  readonly lines = [];

  constructor(
    readonly id: string,
    readonly startMs: number,
    readonly context = { repo: "example.com/acme/shop", branch: "main" },
  ) {}

  private add(minute: number, source: string, payload: (at: string, id: string) => object) {
    const at = new Date(this.startMs + Math.round(minute * 60_000)).toISOString();
    const id = `${this.id}-${this.lines.length}`;
    this.lines.push({ id, at, source, context: this.context, payload: payload(at, id) });
    return this;
  }

  hook(minute: number, name: string, fields = {}) {
    return this.add(minute, "hook", () => ({ session_id: this.id, cwd: "/shop", hook_event_name: name, ...fields }));
  }

  collector(minute: number, fields: object) {
    return this.add(minute, "collector", () => ({ session_id: this.id, ...fields }));
  }

  /** Pre and Post, as `/model` fires them. */
  switch(minute: number, from: string, to: string, fields = {}) {
    const change = { from_model: from, to_model: to, source: "command", prompt_cache_warm: true, ...fields };
    return this.hook(minute, "PreModelSwitch", change).hook(minute + 0.01, "PostModelSwitch", change);
  }

  /** A prompt, and a second later its one response, as a transcript has them. */
  turn(minute: number, model: string, { read = 0, write = 0, write1h = 0, output = 0, ...more } = {}) {
    const row = (timestamp: string, uuid: string) => ({ sessionId: this.id, timestamp, uuid, cwd: "/shop" });
    const usage = {
      input_tokens: 0,
      output_tokens: output,
      cache_read_input_tokens: read,
      cache_creation_input_tokens: write + write1h,
      cache_creation: { ephemeral_5m_input_tokens: write, ephemeral_1h_input_tokens: write1h },
      ...more,
    };
    this.add(minute, "transcript", (at, id) => ({
      ...row(at, id),
      type: "user",
      promptId: id,
      message: { role: "user", content: `Secret plan ${id}` },
    }));
    return this.add(minute + 1 / 60, "transcript", (at, id) => ({
      ...row(at, id),
      type: "assistant",
      message: { id: `msg-${id}`, model, usage, stop_reason: "end_turn", content: [{ type: "text", text: "Done." }] },
    }));
  }

  /** A request that only OpenTelemetry shows. */
  request(minute: number, fields: object) {
    return this.add(minute, "otlp", (_, id) => ({
      "session.id": this.id,
      "event.name": "api_request",
      request_id: `req-${id}`,
      ...fields,
    }));
  }
}
