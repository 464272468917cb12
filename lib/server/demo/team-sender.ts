import { inPiecesOf } from "@/lib/common/lists";
import { type DemoSession, PEOPLE, type Person } from "@/lib/demo";
import type { Heartbeat } from "@/lib/model/api/collector";
import { COLLECTOR_HEADER } from "@/lib/model/collector-headers";
import type { IngestResult, RecordLine } from "@/lib/model/record";
import manifest from "@/package.json" with { type: "json" };
import { callApi, type Server } from "./call-api";
import { linesOf } from "./lines";

const BATCH_LINES = 1500;

/** Sends generated records over HTTP, each person's with a token of their own, as their collectors would. */
export class TeamSender {
  readonly #tokens = new Map<string, string>();

  private constructor(readonly url: string) {}

  /** Adds the team's people and their collectors to the server. */
  static async connect(server: Server, people = PEOPLE): Promise<TeamSender> {
    const sender = new TeamSender(server.url);
    for (const person of people) {
      const wanted = { user: person.email, scope: "ingest", name: "Demo collector" };
      const { token } = await callApi<{ token: string }>(server, "POST", "/api/v1/tokens", wanted);
      sender.#tokens.set(person.email, token);
      const { handle: user, machine } = person;
      const heartbeat: Heartbeat = { version: manifest.version, machine, user, backlog: 0, dropped: 0, setAside: 0 };
      await sender.#post(person, "/api/v1/collector", heartbeat);
    }
    return sender;
  }

  #post<T>(person: Person, route: string, body: object | string): Promise<T> {
    const server = { url: this.url, token: this.#tokens.get(person.email) ?? "" };
    return callApi(server, "POST", route, body, { [COLLECTOR_HEADER]: person.machine });
  }

  async sendLines(person: Person, lines: RecordLine[]): Promise<void> {
    for (const piece of inPiecesOf(BATCH_LINES, lines)) {
      const batch = piece.map((line) => JSON.stringify(line));
      const { rejected } = await this.#post<IngestResult>(person, "/api/v1/events", batch.join("\n"));
      if (rejected[0]) throw new Error(`A generated record was rejected: ${rejected[0].reason}`);
    }
  }

  async sendSessions(sessions: Iterable<DemoSession>): Promise<void> {
    const waiting = new Map<Person, RecordLine[]>();
    for (const session of sessions) {
      const lines = [...(waiting.get(session.person) ?? []), ...linesOf(session)];
      if (lines.length >= BATCH_LINES) await this.sendLines(session.person, lines.splice(0));
      waiting.set(session.person, lines);
    }
    for (const [person, lines] of waiting) await this.sendLines(person, lines);
  }
}
