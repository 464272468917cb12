import type { SystemError } from "@/lib/model/fact";
import type { Marker } from "@/lib/model/markers";

/** How a command fails when the sandbox stops it. Exit code 126 is a file that is not executable. */
const SYSTEM_ERRORS: readonly (Marker & { type: SystemError })[] = [
  { type: "violation", pattern: /<sandbox_violations>/, sample: "Exit code …: <sandbox_violations>" },
  {
    type: "refused",
    pattern: /[:\]] (?:read-only file system|operation not permitted|permission denied(?! \(|, please))/i,
    sample: "Exit code …: Operation not permitted",
  },
  {
    type: "unreachable",
    pattern: /no such file|could not resolve|unreachable|ENOTFOUND|EAI_AGAIN|ECONNREFUSED|failed to connect|\b403\b/i,
    sample: "Exit code …: unreachable",
  },
];
const END_CHARS = 2000;

export function findSystemError(message: string): (typeof SYSTEM_ERRORS)[number] | undefined {
  if (!message.startsWith("Exit code ") || message.startsWith("Exit code 126")) return undefined;
  const ends = `${message.slice(0, END_CHARS)}\n${message.slice(END_CHARS).slice(-END_CHARS)}`;
  return SYSTEM_ERRORS.find(({ pattern }) => pattern.test(ends));
}
