import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { COMMON_EVENTS } from "@/lib/model/hook-event-names";
import { description, license, version } from "@/package.json";
import type { Connection } from "../destination";
import { PLUGIN_CONNECTION } from "../own-files";
import { collectorFiles } from "./bin-folder";
import { type Entry, recordingEntries } from "./hook-entries";

const CONNECTION = `collector/${PLUGIN_CONNECTION}`;

/** Where it is not set, the hook finds the default home. */
const HOME = '"$HOOKSCOPE_HOME"';
// biome-ignore lint/suspicious/noTemplateCurlyInString: Claude Code fills it in
const BIN = '"${CLAUDE_PLUGIN_ROOT}/collector"';

const README = `# Hookscope plugin

Records each Claude Code hook event and follows the session's transcript, masks secrets, and sends both to Hookscope:
to the local server, or to the team's server that this folder or \`hookscope install --plugin --url URL --token -\` names.
It needs Node 20.19 or later, and on Windows Git Bash. \`collector/hookscope doctor\` checks that events arrive.
`;

const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;
const byEvent = (entries: Entry[]) => Object.fromEntries(entries.map(({ event, group }) => [event, [group]]));

/** Writes a folder that is both the plugin and a marketplace that offers it. */
export function writePlugin(dir: string, connection: Connection | null): void {
  const author = { name: "Hookscope" };
  const files = {
    ".claude-plugin/plugin.json": json({ name: "hookscope", version, description, author, license }),
    ".claude-plugin/marketplace.json": json({
      name: "hookscope",
      owner: author,
      metadata: { description },
      plugins: [{ name: "hookscope", source: "./", description }],
    }),
    "README.md": README,
    "hooks/hooks.json": json({ hooks: byEvent(recordingEntries(COMMON_EVENTS, HOME, BIN, "plugin")) }),
    ...Object.fromEntries(Object.entries(collectorFiles()).map(([name, data]) => [`collector/${name}`, data])),
    ...(connection && { [CONNECTION]: json(connection) }),
  };
  rmSync(join(dir, CONNECTION), { force: true });
  for (const [name, data] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), data, { mode: name === "collector/hookscope" ? 0o755 : 0o644 });
  }
}
