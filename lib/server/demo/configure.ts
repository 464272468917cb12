import { DAY_MS } from "@/lib/common/time";
import { MOVE, type Person, UPLOAD_GUARD } from "@/lib/demo";
import type { PersonRow } from "@/lib/model/api/accounts";
import type { ExpectedMark } from "@/lib/model/api/blocks";
import type { BudgetSettings } from "@/lib/model/api/budgets";
import type { Page } from "@/lib/model/api/page";
import type { GuardRules } from "@/lib/model/guard-policy";
import { hookItem } from "@/lib/rules/items";
import { callApi, type Server } from "./call-api";

const BUDGETS: BudgetSettings = {
  timeZone: "UTC",
  budgets: [
    { scope: "team", target: null, period: "month", amountUsd: 900 },
    { scope: "team", target: "payments", period: "month", amountUsd: 160 },
    { scope: "team", target: null, period: "week", amountUsd: 150, withoutSubscriptions: true },
    { scope: "project", target: "git.example.com/demo/storefront", period: "week", amountUsd: 90 },
  ],
};
const GUARD: GuardRules = { askAboveUsd: 1, deniedModels: [] };
const EXPECTED: ExpectedMark = { groupBy: "rule", key: "Bash(rm -rf:*)", note: "Build folders are cleared by hand." };
const REQUIRED = { id: hookItem(UPLOAD_GUARD, {}, null).id, required: true, name: "Upload guard" };

/** Without telemetry there is no resource attribute to name a team. */
async function placeInTeams(server: Server, people: Person[], nowMs: number): Promise<void> {
  const { items } = await callApi<Page<PersonRow>>(server, "GET", "/api/v1/people?limit=1000");
  for (const person of people.filter(({ team, sources }) => team && !sources.includes("otlp"))) {
    const path = `/api/v1/people/${items.find(({ email }) => email === person.email)?.id}`;
    const hasMoved = person === MOVE.person;
    if (hasMoved) await callApi(server, "PATCH", path, { team: MOVE.from });
    const teamFrom = hasMoved ? new Date(nowMs - MOVE.daysAgo * DAY_MS).toISOString() : undefined;
    await callApi(server, "PATCH", path, { team: person.team, teamFrom });
  }
}

/** What the team's owner would have set up. */
export async function configure(server: Server, people: Person[], nowMs: number): Promise<void> {
  await placeInTeams(server, people, nowMs);
  await callApi(server, "PUT", "/api/v1/budgets", BUDGETS);
  await callApi(server, "PUT", "/api/v1/settings/guard", GUARD);
  await callApi(server, "PUT", "/api/v1/blocks/expected", EXPECTED);
  await callApi(server, "PUT", "/api/v1/coverage/required", REQUIRED);
}
