import { InvalidArgumentError, Option } from "commander";
import { DEFAULT_HOST, DEFAULT_PORT } from "@/collector/paths";

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError("Give a number from 0 to 65535.");
  return Number(text);
}

export const portOption = (port = DEFAULT_PORT) =>
  new Option("--port <number>", "port to listen on; 0 picks a free one").argParser(parsePort).default(port);

export const hostOption = () =>
  new Option("--host <address>", "address to listen on; 0.0.0.0 serves other machines").default(DEFAULT_HOST);
