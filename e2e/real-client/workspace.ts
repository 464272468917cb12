import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import type { Scenario } from "./scenario";

const API_KEY = "dummy-key-for-the-mock-api";
const PATH = [dirname(process.execPath), "/usr/bin", "/bin"].join(delimiter);

const PROJECT_FILES = {
  "CLAUDE.md": "# Shop\nA small web shop. Prices are in cents.\n",
  "README.md": "# Shop\nRun the checks with `sh check.sh`.\n",
  "check.sh": "echo '3 checks passed'\n",
  "migrate.sh": "echo 'relation \"orders\" does not exist' >&2\nexit 3\n",
  "deploy.sh": "echo 'pretending to deploy'\n",
  "work.sh": `exec 3<>"/dev/tcp/127.0.0.1/$MOCK_PORT"
printf 'GET /gates/%s HTTP/1.0\\r\\n\\r\\n' "$1" >&3
read -r <&3
echo "$1 is done"
exit "$2"
`,
  "src/cart.js": "export const total = (items) => items.reduce((sum, item) => sum + item.price, 0);\n",
  "src/tax.js": "export const RATE = 0.19;\n",
  "config/private.txt": "nothing real in here\n",
  "build/old.txt": "stale\n",
};

/** Writes the project, and answers the questions that the client asks on its first start. */
export function prepareWorkspace(scenario: Scenario, home: string, projectDir: string) {
  const settings = JSON.stringify(scenario.settings ?? {}, null, 2);
  for (const [name, text] of Object.entries({
    ...PROJECT_FILES,
    ".claude/settings.json": settings,
    ...scenario.files,
  })) {
    const path = join(projectDir, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
  execFileSync("git", ["init", "-q", "-b", "main", projectDir], { env: { PATH }, stdio: "ignore" });

  const statePath = join(home, ".claude.json");
  const state = existsSync(statePath) ? JSON.parse(readFileSync(statePath, "utf8")) : {};
  state.hasCompletedOnboarding = true;
  state.customApiKeyResponses = { approved: [API_KEY.slice(-20)], rejected: [] };
  state.projects = { ...state.projects, [projectDir]: { hasTrustDialogAccepted: true } };
  writeFileSync(statePath, JSON.stringify(state));
}

/** The client's whole environment: it inherits nothing, so it cannot find a real account or real settings. */
export function clientEnvironment(home: string, scratchDir: string, apiUrl: string, hasPlan = false) {
  return {
    HOME: home,
    USER: "dev",
    SHELL: "/bin/bash",
    LANG: "C.UTF-8",
    TERM: "xterm-256color",
    PATH,
    TMPDIR: scratchDir,
    CLAUDE_CODE_TMPDIR: scratchDir,
    ANTHROPIC_BASE_URL: apiUrl,
    MOCK_PORT: new URL(apiUrl).port,
    [hasPlan ? "CLAUDE_CODE_OAUTH_TOKEN" : "ANTHROPIC_API_KEY"]: API_KEY,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    DISABLE_AUTOUPDATER: "1",
    // The mock opens no tunnels, so a request for any outside host ends there.
    HTTPS_PROXY: apiUrl,
    NO_PROXY: "127.0.0.1,localhost",
  };
}
