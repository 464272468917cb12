const collectorCommands = async () => (await import("@/collector/commands")).collectorCommands;

function sqlCommand() {
  // Node 20 lacks it, and pg then loads all of `fetch` to learn where it runs: a quarter of a query's whole time.
  globalThis.navigator ??= { userAgent: "Node.js" } as Navigator;
  return import("./sql");
}

/** Every command, in the order of `--help`. Each module exports its commander `Command`, and loads only when named. */
export const COMMANDS: Record<string, () => Promise<object>> = {
  start: () => import("./start"),
  stop: () => import("@/collector/commands/stop"),
  open: () => import("./open"),
  service: () => import("@/collector/commands/service"),
  demo: () => import("./demo"),
  report: () => import("./report"),
  sql: sqlCommand,
  sessions: collectorCommands,
  blocks: collectorCommands,
  search: collectorCommands,
  show: collectorCommands,
  mcp: collectorCommands,
  install: collectorCommands,
  uninstall: collectorCommands,
  flush: collectorCommands,
  import: collectorCommands,
  follow: collectorCommands,
  doctor: collectorCommands,
  config: collectorCommands,
  plugin: collectorCommands,
  guard: collectorCommands,
  wrap: collectorCommands,
  replay: collectorCommands,
  token: () => import("./token"),
  backup: () => import("./backup"),
  restore: () => import("./restore"),
  distribute: () => import("./distribute"),
};
