import { setTimeout as sleep } from "node:timers/promises";
import { type DemoOptions, generateDemo, generateMonthBefore, limitRecordsOf, peopleOf, VIEWER } from "@/lib/demo";
import { LOCAL_OWNER_ID } from "@/lib/server/team";
import { callApi, type Server } from "./call-api";
import { configure } from "./configure";
import { TeamSender } from "./team-sender";

export { linesOf } from "./lines";
export { playLive } from "./play-live";
export { TeamSender };

/** Fills a running server with the generated month, and waits until its pages show it. The token is an owner's. */
export async function loadDemo(server: Server, options: DemoOptions): Promise<TeamSender> {
  await callApi(server, "PATCH", `/api/v1/people/${LOCAL_OWNER_ID}`, { email: VIEWER.email, name: VIEWER.email });
  const people = peopleOf(options.people);
  const sender = await TeamSender.connect(server, people);
  await configure(server, people, options.nowMs);
  const sessions = [...generateDemo(options)];
  await sender.sendSessions([...sessions, ...generateMonthBefore(options)]);
  await sender.sendLines(VIEWER, limitRecordsOf(sessions.filter(({ person }) => person === VIEWER)));
  while ((await callApi<{ pending: number }>(server, "GET", "/api/health")).pending > 0) await sleep(100);
  return sender;
}
