/** A session's id is whatever its sender said, so it is quoted before it goes near a shell. */
const shellWord = (word: string) =>
  /^\w[\w./-]*$|^\/[\w./-]*$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/** Claude Code looks for a session among those of the current folder. */
export function resumeCommand(sessionId: string, cwd: string | null): string {
  const resume = `claude --resume${sessionId.startsWith("-") ? "=" : " "}${shellWord(sessionId)}`;
  return cwd?.startsWith("/") ? `cd ${shellWord(cwd)} && ${resume}` : resume;
}
