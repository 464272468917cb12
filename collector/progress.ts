const BAR_WIDTH = 30;
const CLEAR_LINE = "\r\x1b[K";

type Draw = (share: number, text: string) => void;

const drawBar: Draw = (share, text) =>
  process.stderr.write(`${CLEAR_LINE}${"█".repeat(Math.round(BAR_WIDTH * share)).padEnd(BAR_WIDTH, "░")} ${text}`);

/** In a terminal, shows a bar on stderr for as long as the work takes. */
export function withProgress<T>(work: (draw: Draw) => Promise<T>): Promise<T> {
  if (!process.stderr.isTTY) return work(() => {});
  return work(drawBar).finally(() => process.stderr.write(CLEAR_LINE));
}
