import { mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { commandHook } from "../scenario";

/** The screen does not say when a turn is over, so hooks of the driver's own leave a file for each event. */
export function watchEvents(scratchDir: string, watched: string[]) {
  const folder = mkdtempSync(join(scratchDir, "events-"));
  const hooks = watched.map((name) => [name, [commandHook(`cat >'${folder}/${name}.'$$`)]]);
  const filesOf = (names: string[]) => readdirSync(folder).filter((file) => names.includes(file.split(".")[0] ?? ""));
  return {
    settings: JSON.stringify({ hooks: Object.fromEntries(hooks) }),
    /** Gives a way to read the events of these names that come from now on. */
    since(names: string[]) {
      const before = new Set(filesOf(names));
      return () =>
        filesOf(names)
          .filter((file) => !before.has(file))
          .map((file) => readFileSync(join(folder, file), "utf8"));
    },
  };
}
