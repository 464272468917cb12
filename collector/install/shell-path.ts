export const shellWord = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;

/** A path as one word for `sh`. Git Bash takes Windows paths with forward slashes. */
export const shellPath = (path: string, platform = process.platform): string =>
  shellWord(platform === "win32" ? path.replaceAll("\\", "/") : path);
