const FITS_CHARS = 36;
const WRAPPER = /^\S*hookscope'? wrap -- /;

/** A hook's long command without the wrapper and the folders, so that what is left names the guard. An address stays whole. */
export function shortCommand(command: string): string {
  if (command.length <= FITS_CHARS) return command;
  return command.replace(WRAPPER, "").replace(/\S+/g, (word) => {
    const parts = word.split("/");
    return parts.length > 2 && !word.includes("://") ? `…/${parts.at(-1)?.replace(/["']/g, "")}` : word;
  });
}
