/** The folders that a hook's command can name through a placeholder. */
export interface HookDirs {
  projectDir: string;
  homeDir: string;
  pluginRoot?: string;
}

/** Fills in `~`, `$HOME`, `$CLAUDE_PROJECT_DIR` and `$CLAUDE_PLUGIN_ROOT`. Other variables stay as written. */
export function expandHookPaths(text: string, dirs: HookDirs): string {
  const values = new Map([
    ["HOME", dirs.homeDir],
    ["CLAUDE_PROJECT_DIR", dirs.projectDir],
    ["CLAUDE_PLUGIN_ROOT", dirs.pluginRoot],
  ]);
  return text.replace(/\$\{(\w+)\}|\$(\w+)|(?<=^|\s)~(?=\/)/g, (whole, braced?: string, bare?: string) => {
    return values.get(braced ?? bare ?? "HOME") ?? whole;
  });
}

/** Hookscope's own recording hook, which decides nothing and is none of the user's. */
export const isCollectorHook = (command: string): boolean => command.startsWith("hookscope_home=");

/** Hookscope's switch guard: as it names itself, or as `install --guard` registers it. */
export const isSwitchGuard = (command: string): boolean => /(?:^|\/bin\/)hookscope'? guard\b/.test(command);
