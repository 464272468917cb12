import { expect, test } from "vitest";
import { shortCommand } from "./short-command";

test.each([
  ["sh .claude/hooks/guard.sh", "sh .claude/hooks/guard.sh"],
  ['~/.hookscope/bin/hookscope wrap -- sh "$CLAUDE_PROJECT_DIR"/.claude/hooks/guard.sh', "sh …/guard.sh"],
  ['python3 "$CLAUDE_PLUGIN_ROOT/scripts/scan.py" --strict', "python3 …/scan.py --strict"],
  ["https://guards.example.com/claude/pre-tool-use", "https://guards.example.com/claude/pre-tool-use"],
])("%s reads %s", (command, short) => expect(shortCommand(command)).toBe(short));
