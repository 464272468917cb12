const inBatch = (text: string) => text.replaceAll("%", "%%");

/** cmd reads a batch file in the console's code page, so a name such as José survives only within a variable. */
function batchPath(path: string, userFolder: string): string {
  const isUsers = path.toLowerCase().startsWith(`${userFolder.toLowerCase()}\\`);
  return isUsers ? `%USERPROFILE%${inBatch(path.slice(userFolder.length))}` : inBatch(path);
}

/** `launcher.sh` for cmd and PowerShell: tries the Node that installed it, then PATH, and never the current folder. */
export const cmdLauncher = (nodePath: string, userFolder: string): string =>
  [
    "@echo off",
    "setlocal DisableDelayedExpansion",
    'set "NoDefaultCurrentDirectoryInExePath=1"',
    'set "HOOKSCOPE_HOME=%~dp0.."',
    `set "hookscope_node=${batchPath(nodePath, userFolder)}"`,
    'if not exist "%hookscope_node%" set "hookscope_node=node"',
    // cmd reads on in the file after each line, and `install` or `uninstall` may by then have replaced it.
    '"%hookscope_node%" "%~dp0collector.cjs" %* & call exit /b %%errorlevel%%',
    "",
  ].join("\r\n");
