import type { Command } from "commander";

/** Has a mistake in the use of this command, or of any below it, name the help that explains it. */
export function pointToHelp(command: Command, words = command.name()): void {
  command.showHelpAfterError(`Run \`${words} --help\` for usage.`);
  for (const below of command.commands) pointToHelp(below, `${words} ${below.name()}`);
}
