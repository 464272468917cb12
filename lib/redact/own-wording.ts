import {
  DENIALS,
  findMarker,
  NO_VERDICTS,
  NON_PROMPTS,
  REFUSALS,
  SAFEGUARDS_STOPPED,
  unwrapped,
} from "@/lib/model/markers";

const MARKERS = [...DENIALS, ...REFUSALS, ...NO_VERDICTS, ...NON_PROMPTS, SAFEGUARDS_STOPPED];
/** The tags around commands, errors and the reports of background tasks. The ids and status in those join and end tasks. */
const TAGS = [
  /<\/?(?:tool_use_error|sandbox_violations|task-notification|summary)>/,
  /<\/?(?:(?:local-)?command-(?:name|message|args|stdout|stderr|caveat)|bash-(?:input|stdout|stderr))>/,
  /<(task-id|tool-use-id)>\w{1,64}<\/\1>|<status>(?:completed|failed|killed|stopped)<\/status>/,
];
const PHRASES = /^Exit code |^\[SYSTEM NOTIFICATION|(?:failed|timed out); blocking because onFailure is "block"/;
const ANYWHERE = new RegExp([...TAGS, PHRASES].map(({ source }) => source).join("|"), "g");

/** Where a text holds the fixed words by which Hookscope tells what kind of message it is. */
export function findOwnWording(text: string): [start: number, end: number][] {
  const found = Array.from(text.matchAll(ANYWHERE), ({ 0: tag, index }): [number, number] => [
    index,
    index + tag.length,
  ]);
  const message = text.trimStart();
  const marker = findMarker(MARKERS, unwrapped(message)) ?? findMarker(MARKERS, message);
  let at = 0;
  for (const words of marker?.sample.split("…") ?? []) {
    const start = text.indexOf(words, at);
    if (start < 0) continue;
    at = start + words.length;
    found.push([start, at]);
  }
  return found.sort((a, b) => a[0] - b[0]);
}
