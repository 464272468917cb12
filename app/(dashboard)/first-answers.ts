import { cookies, headers } from "next/headers";
import { createLoader, type SearchParams } from "nuqs/server";
import { cache } from "react";
import { GET as activity } from "@/app/api/v1/activity/route";
import { FILTER_PARSERS, resolveFilters } from "@/lib/client/filter-params";
import type { ServerClock } from "@/lib/client/server-clock";
import { localTimeZone, TIME_ZONE_COOKIE } from "@/lib/client/time-zone";
import { isTimeZone } from "@/lib/common/calendar";
import { defaultRange } from "@/lib/display/range";
import type { Answer, Exact, Path } from "@/lib/model/api/routes";
import { requestKey } from "@/lib/model/api/url";

/** Until a browser has told its zone, the server's stands in. On one person's machine they are the same. */
export const getServerClock = cache(async (): Promise<ServerClock> => {
  const told = (await cookies()).get(TIME_ZONE_COOKIE)?.value;
  return { nowMs: Date.now(), timeZone: told && isTimeZone(told) ? told : localTimeZone() };
});

/** For <FirstAnswers>. Without an answer the page asks the API, which reports the fault and lets the reader try again. */
type FirstAnswer<T = unknown> = [key: string, answer: T | undefined];

/** Calls a route as the viewer, so that its access rule, content rule and audit entry all apply. */
export async function ask<P extends Path<"GET">, Given>(
  handler: (request: Request) => Promise<Response>,
  path: P,
  input: Exact<Given, "GET", P>,
): Promise<FirstAnswer<Answer<"GET", P>>> {
  const key = requestKey(path, input);
  const response = await handler(new Request(`http://localhost${key}`, { headers: await headers() }));
  return [key, response.ok ? await response.json() : undefined];
}

export const toJson = (answers: FirstAnswer[]): string => JSON.stringify(Object.fromEntries(answers));

export const askActivity = cache(() => ask(activity, "/api/v1/activity", {}));

export interface FilteredPageProps {
  searchParams: Promise<SearchParams>;
}

const loadFilters = createLoader(FILTER_PARSERS);
type Filters = ReturnType<typeof resolveFilters>;

/** What a page under the filter bar shows first. A link within the app gets nothing, and opens at once on what is cached. */
export async function firstAnswersOf(
  { searchParams }: FilteredPageProps,
  askAll: (filters: Filters) => Promise<FirstAnswer>[],
): Promise<string> {
  if (!(await headers()).get("accept")?.includes("text/html")) return toJson([]);
  const [clock, [, latest], values] = await Promise.all([getServerClock(), askActivity(), loadFilters(searchParams)]);
  const range = defaultRange(latest?.lastAt ?? null, new Date(clock.nowMs), clock.timeZone);
  return toJson(await Promise.all(askAll(resolveFilters(values, { ...clock, range }))));
}
