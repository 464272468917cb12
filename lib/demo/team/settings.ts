import type { HookRegistration, SettingsFile, SettingsSnapshot } from "@/lib/model/collector-event";
import type { Person } from "../types";
import { HERON, LYNX, WREN } from "./people";
import type { Project } from "./project";

const hook = (event: string, script: string, rest?: Partial<HookRegistration>): HookRegistration => ({
  event,
  type: "command",
  command: `.claude/hooks/${script}`,
  ...rest,
});

export const HOOKS = {
  noProduction: hook("PreToolUse", "no-production.sh", { matcher: "Bash" }),
  scanSecrets: hook("PreToolUse", "scan-secrets.py", { matcher: "Bash", timeout: 5 }),
  protectLockfile: hook("PreToolUse", "protect-lockfile.sh", { matcher: "Edit|Write" }),
  noReleases: hook("PermissionRequest", "no-releases.sh", { matcher: "Bash" }),
  format: hook("PostToolUse", "format.sh", { matcher: "Edit|Write" }),
  stopOnDataLoss: hook("PostToolUse", "stop-on-data-loss.sh", { matcher: "mcp__warehouse__.*" }),
  noCustomerData: hook("UserPromptSubmit", "no-customer-data.sh"),
  requireTests: hook("Stop", "require-tests.sh"),
  saveNotes: hook("PreCompact", "save-notes.sh"),
  modelBudget: hook("PreModelSwitch", "model-budget.sh"),
  briefing: hook("SessionStart", "briefing.sh"),
  requireReview: hook("TaskCompleted", "require-review.sh"),
};

/** A mistake for the hooks page to find: no tool is called `bash`. */
const NEVER_MATCHES = hook("PreToolUse", "audit-log.sh", { matcher: "bash", scriptMissing: true });

const file = (layer: SettingsFile["layer"], path: string, rest: Partial<SettingsFile>): SettingsFile => ({
  layer,
  path,
  allow: [],
  ask: [],
  deny: [],
  hooks: [],
  ...rest,
});

/** After an incident twelve days ago, everyone was asked to add it to their own settings. */
export const UPLOAD_GUARD: HookRegistration = {
  type: "command",
  event: "PreToolUse",
  matcher: "WebSearch|WebFetch",
  command: "~/.claude/hooks/no-uploads.sh",
};

/** Heron never did. Lynx did it late, under `wrap` and by its full path. */
function uploadGuardOf({ person, homeDir, daysAgo }: Whereabouts): HookRegistration[] {
  if (person === HERON || daysAgo > (person === LYNX ? 8 : 12)) return [];
  const wrapped = `${homeDir}/.hookscope/bin/hookscope wrap -- ${homeDir}/.claude/hooks/no-uploads.sh`;
  return [{ ...UPLOAD_GUARD, ...(person === LYNX && { command: wrapped }) }];
}

interface Whereabouts {
  person: Person;
  project: Project;
  homeDir: string;
  cwd: string;
  daysAgo: number;
}

export function settingsOf(where: Whereabouts): SettingsSnapshot {
  const { person, project, homeDir, cwd: projectDir, daysAgo } = where;
  // Wren took this rule out to debug a deployment, and forgot to put it back.
  const credentials = person === WREN && daysAgo < 6 ? [] : ["Read(~/.aws/**)"];
  const files = [
    file("managed", "/etc/claude-code/managed-settings.json", { deny: ["Bash(sudo:*)"] }),
    file("user", `${homeDir}/.claude/settings.json`, {
      allow: ["Bash(git diff:*)", "Bash(git add:*)", "Bash(git commit:*)", "WebFetch(domain:docs.example.com)"],
      deny: ["Bash(git push --force:*)", ...credentials],
      hooks: uploadGuardOf(where),
    }),
    file("project", `${projectDir}/.claude/settings.json`, {
      allow: [`Bash(${project.testCommand}:*)`, "Edit", "Write", "Skill", "mcp__tracker", "mcp__warehouse"],
      deny: ["Bash(rm -rf:*)", "Read(./.env)"],
      hooks: [...Object.values(HOOKS), NEVER_MATCHES],
    }),
  ];
  return {
    homeDir,
    projectDir,
    files,
    plugins: person.headless ? [] : [{ name: "code-review@demo", layer: "user" }],
    mcpServers: [
      { name: "tracker", layer: "project" },
      { name: "warehouse", layer: "project" },
      ...(person === HERON ? [{ name: "design-files", layer: "user" as const }] : []),
    ],
  };
}
