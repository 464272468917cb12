import type { Command } from "commander";
import { askCommands } from "./ask";
import { configCommand } from "./config";
import { doctorCommand } from "./doctor";
import { flushCommand } from "./flush";
import { followCommand } from "./follow";
import { guardCommand } from "./guard";
import { importCommand } from "./import";
import { installCommand } from "./install";
import { pluginCommand } from "./plugin";
import { replayCommand } from "./replay";
import { serviceCommand } from "./service";
import { stopCommand } from "./stop";
import { uninstallCommand } from "./uninstall";
import { wrapCommand } from "./wrap";

/** The commands of a developer's machine. Both the single-file collector and the full CLI offer them. */
export const collectorCommands: Command[] = [
  ...askCommands,
  installCommand,
  uninstallCommand,
  flushCommand,
  importCommand,
  followCommand,
  doctorCommand,
  configCommand,
  pluginCommand,
  guardCommand,
  wrapCommand,
  replayCommand,
  serviceCommand,
  stopCommand,
];
