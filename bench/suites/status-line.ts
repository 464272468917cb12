import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { ms, type Row } from "../support/report";
import { timeInShell } from "../support/shell-timer";
import type { Options, Subject } from "../support/subject";
import { median } from "../support/timing";

const RUNS = 60;
const OWN = "cat >/dev/null; echo shop";

function inputFile({ home }: Subject, percent: number): string {
  const soon = Math.floor(Date.now() / 1000) + 3600;
  const input = {
    session_id: "status-line",
    cwd: home,
    model: { id: "claude-sonnet-4-6" },
    cost: { total_cost_usd: 0.37 },
    prompt_cache: { warm: true, caching_observed: true, ttl: "1h", expires_at: soon, recache_tokens_if_cold: 190_000 },
    rate_limits: { five_hour: { used_percentage: percent, resets_at: soon } },
  };
  const file = path.join(home, `status-${percent}.json`);
  writeFileSync(file, JSON.stringify(input));
  return file;
}

/** The slower case: each run has a new percentage to record. */
export async function* statusLineSuite(subject: Subject, { scale }: Options): AsyncGenerator<Row> {
  const settings = path.join(subject.home, ".claude", "settings.json");
  mkdirSync(path.dirname(settings), { recursive: true });
  writeFileSync(settings, JSON.stringify({ statusLine: { type: "command", command: OWN } }));
  await subject.must("install", "--statusline");
  const { wallMs } = await timeInShell({
    commands: [JSON.parse(readFileSync(settings, "utf8")).statusLine.command, OWN, 'exec "$NODE" -e 0'],
    inputs: Array.from({ length: Math.ceil(RUNS * scale) }, (_, run) => inputFile(subject, run % 100)),
    env: { ...subject.env, NODE: process.execPath },
    pauseMs: 20,
  });
  const [both = Number.NaN, own = Number.NaN, node = Number.NaN] = wallMs.map(median);
  yield {
    measure: "Status line, beyond the person's own command",
    figure: ms(both - own),
    yardstick: { name: "`node -e 0`", ...ms(node) },
    target: { atMost: 1.5 },
  };
}
