import * as z from "zod/mini";
import { wordList } from "@/lib/common/lists";

// What Claude Code 2.1.358 demands of a settings file. A key that is absent here may hold anything: the client does
// not know it, or ignores a wrong value. e2e/real-client/settings-validity.spec.ts compares this with the client.

type Schema = z.ZodMiniType;

const each = (names: string, schema: Schema) => Object.fromEntries(wordList(names).map((name) => [name, schema]));
const oneOf = (values: string) => z.enum(wordList(values));
const mapOf = (schema: Schema) => z.record(z.string(), schema);
const object = (optional: Record<string, Schema>, required: Record<string, Schema> = {}) =>
  z.extend(z.partial(z.object(optional)), required);

const [text, boolean, number] = [z.string(), z.boolean(), z.number()];
const texts = z.array(text);
const objects = z.array(z.object({}));
const command = { type: oneOf("command"), command: text };

const permissions = object({
  // A rule that is no string is skipped alone.
  ...each("allow ask deny", z.array(z.unknown())),
  ...each("disableBypassPermissionsMode disableAutoMode", oneOf("disable")),
  ...each(
    `blockReadsOutsideWorkingDirectories blockWritesOutsideWorkingDirectories denyInsteadOfPrompting
     webFetchAllowRulesSkipAsk`,
    boolean,
  ),
  defaultMode: oneOf("acceptEdits auto bypassPermissions default dontAsk manual plan"),
  additionalDirectories: texts,
});

const sandbox = object({
  ...each(
    `enabled failIfUnavailable autoAllowBashIfSandboxed allowUnsandboxedCommands enableWeakerNestedSandbox
     allowNestedUserNamespaces allowNewRepositories enableWeakerNetworkIsolation allowAppleEvents
     allowManagedExcludedCommandsOnly`,
    boolean,
  ),
  excludedCommands: texts,
  ignoreViolations: mapOf(texts),
  ripgrep: object({ args: texts }, { command: text }),
  network: object({
    ...each("strictAllowlist allowManagedDomainsOnly allowAllUnixSockets allowLocalBinding", boolean),
    ...each("allowedDomains deniedDomains trustGitOverSsh allowUnixSockets allowMachLookup", texts),
    ...each("httpProxyPort socksProxyPort", number),
    allowLocalPorts: z.array(number),
    tlsTerminate: object({}),
  }),
  filesystem: object({
    ...each("allowManagedReadPathsOnly disabled", boolean),
    ...each("allowWrite denyWrite denyRead allowRead", texts),
  }),
  credentials: object({
    ...each("files envVars awsPairs", objects),
    preset: oneOf("standard none"),
    allowPlaintextInject: boolean,
    sigv4: object({}),
  }),
});

export const settingsSchema = object({
  ...each(
    `$schema apiKeyHelper customHeadersHelper proxyAuthHelper awsCredentialExport awsAuthRefresh gcpAuthRefresh
     processWrapper attributionProject model prUrlTemplate otelHeadersHelper outputStyle language advisorModel agent
     minimumVersion requiredMinimumVersion requiredMaximumVersion downloadsMirrorUrl plansDirectory timeFormat timeZone
     autoMemoryDirectory claudeMd pluginTrustMessage`,
    text,
  ),
  ...each(
    `respectGitignore wslInheritsWindowsSettings includeCoAuthoredBy includeGitInstructions disableAllHooks
     disableReplyCheck workflowKeywordTriggerEnabled bashEditDiffEnabled respondToBashCommands allowAllClaudeAiMcps
     allowClaudeInChromeWithManagedMcp allowNestedModelAccessUnderForceLogin forceRemoteSettingsRefresh
     spinnerTipsEnabled syntaxHighlightingDisabled terminalTitleFromRename alwaysThinkingEnabled fastMode
     promptSuggestionEnabled emojiCompletionEnabled showClearContextOnPlanAccept prefersReducedMotion autoMemoryEnabled
     autoDreamEnabled showThinkingSummaries verbose autoCompactEnabled precomputeCompactionEnabled idleCompaction
     switchModelsOnFlag autoScrollEnabled wheelScrollAccelerationEnabled showTurnDuration showMessageTimestamps
     terminalProgressBarEnabled todoFeatureEnabled inputNeededNotifEnabled agentPushNotifEnabled voiceEnabled`,
    boolean,
  ),
  ...each(
    `syncClaudeAiSkills syncClaudeAiPlugins enforceAvailableModels enableAllProjectMcpServers disableClaudeAiConnectors
     disableBundledSkills disableAgentView disableRemoteControl disableWorkflows disableArtifact enableArtifact
     enableWorkflows disableSkillShellExecution disableWindowsBashCommandSplit allowManagedHooksOnly
     allowManagedPermissionRulesOnly allowManagedMcpServersOnly disableCommandPluginSources disableSideloadFlags
     skipWebFetchPreflight fastModePerSessionOptIn channelsEnabled skipDangerousModePermissionPrompt
     autoContinueAtUsageLimit fileCheckpointingEnabled remoteControlAtStartup isolatePeerMachines autoUploadSessions
     skipAutoPermissionPrompt useAutoModeDuringPlan`,
    z.nullable(boolean),
  ),
  ...each(
    `fallbackModel availableModels allowedHttpHookUrls httpHookAllowedEnvVars pluginSuggestionMarketplaces
     companyAnnouncements claudeMdExcludes`,
    texts,
  ),
  ...each("enabledMcpjsonServers disabledMcpjsonServers forceLoginOrgUUID", z.union([text, texts])),
  ...each("allowedChannelPlugins sshConfigs", objects),
  ...each("strictKnownMarketplaces allowedMarketplaces blockedMarketplaces", z.nullable(objects)),
  ...each("cleanupPeriodDays skillListingMaxDescChars", z.int().check(z.gte(1))),
  ...each("parentSettingsBehavior managedSourcesBehavior", oneOf("first-wins merge")),
  desktopSessionCleanupPeriodDays: z.int().check(z.gte(0)),
  skillListingBudgetFraction: number.check(z.gt(0), z.lte(1)),
  feedbackSurveyRate: number.check(z.gte(0), z.lte(1)),
  feedbackDrafts: z.nullable(oneOf("notify quiet off")),
  disableAutoMode: z.nullable(oneOf("disable")),
  workflowSizeGuideline: oneOf("unrestricted small medium large"),
  defaultShell: oneOf("bash powershell"),
  autoUpdatesChannel: oneOf("latest stable rc"),
  tui: oneOf("default fullscreen"),
  daemonColdStart: oneOf("transient ask"),
  defaultView: oneOf("chat transcript"),
  env: object({}),
  permissions,
  sandbox,
  attribution: z.union([boolean, object({ commit: text, pr: text, sessionUrl: boolean })]),
  statusLine: object({ padding: number, hideVimModeIndicator: boolean }, command),
  fileSuggestion: object({}, command),
  spinnerVerbs: object({}, { mode: oneOf("append replace"), verbs: texts }),
  modelOverrides: mapOf(text),
  skillOverrides: mapOf(oneOf("on name-only user-invocable-only off")),
  enabledPlugins: mapOf(z.union([boolean, texts])),
  pluginConfigs: mapOf(object(each("mcpServers options", object({})))),
  worktree: object({ ...each("symlinkDirectories sparsePaths", texts), baseRef: oneOf("fresh head") }),
  remote: object({ defaultEnvironmentId: text }),
  voice: object({ ...each("enabled autoSubmit", boolean), mode: oneOf("hold tap") }),
  autoMode: object({ ...each("allow soft_deny hard_deny environment", texts), classifyAllShell: boolean }),
});

const handler = (type: string, required: Record<string, Schema>, optional: Record<string, Schema>) =>
  z.extend(
    object({ if: text, timeout: number.check(z.gt(0)), statusMessage: text, once: boolean, ...optional }, required),
    { type: z.literal(type) },
  );
const onFailure = oneOf("continue block");

export const handlerSchema = z.discriminatedUnion("type", [
  handler(
    "command",
    { command: text },
    { args: texts, shell: oneOf("bash powershell"), onFailure, async: boolean, asyncRewake: boolean },
  ),
  handler("prompt", { prompt: text }, { model: text, continueOnBlock: boolean }),
  handler("agent", { prompt: text }, { model: text }),
  handler("http", { url: z.url() }, { onFailure, headers: mapOf(text), allowedEnvVars: texts }),
  handler("mcp_tool", { server: text, tool: text }, { onFailure, input: object({}) }),
]);

export const matcherSchema = object({ matcher: text });

const guards = z.nullable(z.array(z.extend(matcherSchema, { hooks: z.array(handlerSchema) })));

/** A wrong hook on one of these events costs the whole file. On any other it costs only that hook. */
export const STRICT_EVENTS = ["PreToolUse", "PermissionRequest", "PreSkillShellCommand"];

export const guardsSchema = object(each(STRICT_EVENTS.join(" "), guards));
