import { EventEmitter, once } from "node:events";

/** Named points at which commands and subagents wait, so that a scenario's order does not depend on time. */
export class Gates {
  readonly #happened = new Set<string>();
  readonly #events = new EventEmitter().setMaxListeners(0);

  /** Waits at a gate, and says whether it opened before the one who waits was ended. */
  async pass(gate: string, ended: AbortSignal): Promise<boolean> {
    this.#note(`reached ${gate}`);
    await this.#when(`opened ${gate}`, ended).catch(() => {});
    return !ended.aborted;
  }

  reached(gate: string): Promise<void> {
    return this.#when(`reached ${gate}`);
  }

  holds(gate: string): boolean {
    return this.#happened.has(`reached ${gate}`) && !this.#happened.has(`opened ${gate}`);
  }

  open(gate: string): void {
    this.#note(`opened ${gate}`);
  }

  #note(event: string): void {
    this.#happened.add(event);
    this.#events.emit(event);
  }

  async #when(event: string, signal?: AbortSignal): Promise<void> {
    if (!this.#happened.has(event)) await once(this.#events, event, { signal });
  }
}
