import type { MergedFacts } from "../merge";
import { rewoundTurns } from "../timeline/rewinds";
import type { Turn } from "../timeline/turns";

const RANK = { housekeeping: 0, command: 1, rewound: 2, message: 3, task: 4, generated: 5, chosen: 6 };

/** These begin or end a session, and say nothing of what it was for. */
const HOUSEKEEPING = /^\/(?:clear|exit|quit|resume)(?:\s|$)/;

export interface Title {
  text: string;
  rank: number;
}

function turnsThatWorked({ turns, facts, calls, responses }: MergedFacts): Set<Turn | undefined> {
  return new Set([
    ...[...calls, ...responses.filter(({ thread }) => thread === "main")].map(({ turn }) => turn),
    // Hooks report no responses.
    ...facts.stop.filter((fact) => fact.source === "hook" && !fact.agentId).map((fact) => turns.of(fact)),
  ]);
}

/**
 * The name that the person gave, else Claude Code's latest, else the first prompt or command that set Claude to work.
 * Failing those, another agent's message, a prompt that was rewound, or any command.
 */
export function titleOf(merged: MergedFacts, before: Title | undefined): Title | undefined {
  const worked = turnsThatWorked(merged);
  const rewound = rewoundTurns(merged);
  function rankOf(turn: Turn, text: string): number {
    if (turn.type === "command" && HOUSEKEEPING.test(text)) return RANK.housekeeping;
    if (turn.type === "command" && !worked.has(turn)) return RANK.command;
    if (rewound.has(turn)) return RANK.rewound;
    return turn.type === "message" ? RANK.message : RANK.task;
  }

  let title = before;
  for (const turn of merged.turns.list) {
    const text = turn.text?.summary;
    if (!text || turn.type === "notification") continue;
    const rank = rankOf(turn, text);
    if (!title || rank > title.rank) title = { text, rank };
  }
  for (const { text, chosen } of merged.facts.title) {
    const rank = chosen ? RANK.chosen : RANK.generated;
    if (text?.summary && (!title || rank >= title.rank)) title = { text: text.summary, rank };
  }
  return title;
}
