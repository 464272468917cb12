import { Command, InvalidArgumentError, Option } from "commander";
import { DAY_MS } from "@/lib/common/time";
import { COST_GROUPS } from "@/lib/model/cost";
import { monthStart, type WallClock, wallClock } from "@/lib/server/wall-clock";
import { loadReport } from "./load";
import { loadByShortNames } from "./names";
import { renderReport } from "./render";

type Options = Partial<Record<"from" | "to" | "month" | "project" | "branch" | "model" | "url", string>> & {
  groupBy: string;
  tz: string;
  json?: boolean;
  allowHttp?: boolean;
};

function parseDay(day: string): string {
  const parsed = new Date(`${day}T00:00:00Z`);
  if (parsed.toJSON()?.slice(0, 10) !== day) throw new InvalidArgumentError("Give a day such as 2027-01-02.");
  return day;
}

function parseMonth(month: string): string {
  if (!/^\d{4}-(0[1-9]|1[0-2])$/.test(month)) throw new InvalidArgumentError("Give a month such as 2026-12.");
  return month;
}

function daysOf(month: string): { from: string; to: string } {
  const from = `${month}-01`;
  return { from, to: new Date(monthStart(Date.parse(from), 1) - DAY_MS).toISOString().slice(0, 10) };
}

function clockOf(timeZone: string): WallClock {
  try {
    return wallClock(timeZone);
  } catch {
    throw new Error(`${timeZone} is no time zone. Give an IANA name, such as Europe/Paris.`);
  }
}

async function report({ json, url, allowHttp, month, ...options }: Options): Promise<void> {
  const { from, to, ...rest } = { ...options, ...(month && daysOf(month)) };
  if (from && to && from > to) throw new Error("--from is after --to.");
  const clock = clockOf(rest.tz);
  const midnight = (day: string, daysLater: number) =>
    new Date(clock.fromWall(Date.parse(day) + daysLater * DAY_MS)).toISOString();
  const query = { ...rest, ...(from && { from: midnight(from, 0) }), ...(to && { to: midnight(to, 1) }) };
  const answer = await loadByShortNames(query, (asked) => loadReport(asked, { url, allowHttp }), console.error);
  console.log(json ? JSON.stringify(answer, null, 2) : renderReport(answer));
}

export const reportCommand = new Command("report")
  .description("print spend, cache writes and what switches cost")
  .addOption(new Option("--group-by <group>", "one row for each").choices(COST_GROUPS).default("day"))
  .option("--from <day>", "the first day (default: all time)", parseDay)
  .option("--to <day>", "the last day", parseDay)
  .addOption(new Option("--month <month>", "one calendar month").argParser(parseMonth).conflicts(["from", "to"]))
  .option("--tz <zone>", "the time zone of the days", Intl.DateTimeFormat().resolvedOptions().timeZone ?? "UTC")
  .option("--project <name>", "only this project, by its full or short name")
  .option("--branch <name>", "only this branch")
  .option("--model <name>", 'only this model, such as "Opus 4.5"')
  .option("--url <url>", "a team server, with a read token in HOOKSCOPE_READ_TOKEN")
  .option("--allow-http", "send the token over plain HTTP beyond this machine")
  .option("--json", "print JSON")
  .addHelpText("after", "\nExample:\n  hookscope report --month 2026-12 --group-by model")
  .action(report);
