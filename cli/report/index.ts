import { Command, InvalidArgumentError, Option } from "commander";
import { repeatable } from "@/collector/commands/repeatable";
import { isTimeZone, parseDay, startOf } from "@/lib/common/calendar";
import { COST_GROUPS } from "@/lib/model/cost";
import type { Facet, FilterValues } from "@/lib/model/facet";
import { loadReport } from "./load";
import { loadByShortNames } from "./names";
import { renderReport } from "./render";

type Options = Partial<Record<"from" | "to" | "month" | "url", string>> &
  Partial<Record<Facet, FilterValues>> & {
    groupBy: string;
    tz: string;
    json?: boolean;
    allowHttp?: boolean;
  };

function checkDay(day: string): string {
  if (!parseDay(day)) throw new InvalidArgumentError("Give a day such as 2027-01-02.");
  return day;
}

function checkMonth(month: string): string {
  if (!/^\d{4}-(0[1-9]|1[0-2])$/.test(month)) throw new InvalidArgumentError("Give a month such as 2026-12.");
  return month;
}

async function report({ json, url, allowHttp, month, from, to, ...rest }: Options): Promise<void> {
  if (from && to && from > to) throw new Error("--from is after --to.");
  if (!isTimeZone(rest.tz)) throw new Error(`${rest.tz} is no time zone. Give an IANA name, such as Europe/Paris.`);
  const [first, last] = (month ? [`${month}-01`, `${month}-01`] : [from, to]).map(
    (day) => day && parseDay(day, rest.tz),
  );
  const end = last && startOf(month ? "month" : "day", last, 1, rest.tz);
  const query = { ...rest, ...(first && { from: first.toISOString() }), ...(end && { to: end.toISOString() }) };
  const answer = await loadByShortNames(query, (asked) => loadReport(asked, { url, allowHttp }), console.error);
  console.log(json ? JSON.stringify(answer, null, 2) : renderReport(answer));
}

export const reportCommand = new Command("report")
  .description("print spend, cache writes and what switches cost")
  .addOption(new Option("--group-by <group>", "one row for each").choices(COST_GROUPS).default("day"))
  .option("--from <day>", "the first day (default: all time)", checkDay)
  .option("--to <day>", "the last day", checkDay)
  .addOption(new Option("--month <month>", "one calendar month").argParser(checkMonth).conflicts(["from", "to"]))
  .option("--tz <zone>", "the time zone of the days", Intl.DateTimeFormat().resolvedOptions().timeZone ?? "UTC")
  .option("--project <name>", "only this project, by its full or short name", repeatable)
  .option("--branch <name>", "only this branch", repeatable)
  .option("--team <name>", "only this team", repeatable)
  .option("--person <name>", "only this person, by address or name", repeatable)
  .option("--model <name>", 'only this model, such as "Opus 4.5", or family, such as opus', repeatable)
  .option("--billing <kind>", "only billed or only subscription use", repeatable)
  .option("--url <url>", "a team server, with its saved read token or one in HOOKSCOPE_READ_TOKEN")
  .option("--allow-http", "send the token over plain HTTP beyond this machine")
  .option("--json", "print JSON")
  .addHelpText(
    "after",
    "\nRepeat a filter to keep any of several values. :none keeps the spend that has none.\n\nExample:\n  hookscope report --month 2026-12 --group-by model",
  )
  .action(report);
