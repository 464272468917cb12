const collectorCommands = async () => (await import("@/collector/commands")).collectorCommands;

/** Every command, in the order of `--help`. Each module exports its commander `Command`, and loads only when named. */
export const COMMANDS: Record<string, () => Promise<object>> = {
  start: () => import("./start"),
  open: () => import("./open"),
  demo: () => import("./demo"),
  report: () => import("./report"),
  sql: () => import("./sql"),
  install: collectorCommands,
  uninstall: collectorCommands,
  flush: collectorCommands,
  import: collectorCommands,
  doctor: collectorCommands,
  config: collectorCommands,
  plugin: collectorCommands,
  guard: collectorCommands,
  wrap: collectorCommands,
  token: () => import("./token"),
  backup: () => import("./backup"),
  restore: () => import("./restore"),
  distribute: () => import("./distribute"),
};
