import { log } from "@/lib/server/log";

/** npm passes on a Ctrl-C that the terminal has already sent, so a signal this soon is the same one. */
const ECHO_MS = 1000;

/** Stops cleanly and exits 0 on SIGINT, SIGTERM or SIGHUP. A second signal exits at once, which loses nothing. */
export function stopOnSignal(stop: () => Promise<void>): void {
  let firstAtMs: number | undefined;
  async function onSignal(signal: string): Promise<void> {
    if (firstAtMs !== undefined) return Date.now() - firstAtMs > ECHO_MS ? process.exit(1) : undefined;
    firstAtMs = Date.now();
    log.info({ signal }, "stopping");
    try {
      await stop();
      process.exit(0);
    } catch (err) {
      log.error({ err }, "could not stop cleanly");
      process.exit(1);
    }
  }
  // Once the terminal or pipe has gone, each report of a failed write would fail in turn, without end.
  for (const output of [process.stdout, process.stderr]) output.on("error", () => {});
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, onSignal);
}
