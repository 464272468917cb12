export const shellWord = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;

/** A path as one word for `sh`. Git Bash takes Windows paths with forward slashes. */
export const shellPath = (path: string, platform = process.platform): string =>
  shellWord(platform === "win32" ? path.replaceAll("\\", "/") : path);

/** A path as one word on a command line of `cmd`, which expands `%NAME%` even within quotes. */
export const cmdPath = (path: string): string => `"${path.replaceAll("%", '"^%"')}"`;

/** A path in a command for a person to paste. On Windows only double quotes suit cmd, PowerShell and Git Bash alike. */
export const pastedPath = (path: string, platform = process.platform): string =>
  platform === "win32" ? `"${path}"` : shellWord(path);
