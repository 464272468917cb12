/**
 * Records are joined, ordered and priced by a few of Claude Code's own fields. A user's pattern such as `\d{4}` also
 * matches inside those, and masking one would scatter a session, so patterns pass over them. A field is one of them
 * only at its own place in a record, and only while its value has the form that Claude Code gives it.
 */
export interface Layout {
  /** The form of the keys here that are Claude Code's. */
  keys: RegExp;
  values: [key: RegExp, value: RegExp][];
  inner(key: string): Layout | undefined;
}

const ID = /^[a-z\d][\w.:-]*$/;
const MODEL = /^(?:[a-z][\w.:@/[\]-]*|<synthetic>)$/;
const NUMBER_OR_TIME = /^\d[\d.:TZ+-]*$/;
const CODE = /^(?:[A-Za-z_.]+|[a-z]+(?:-[a-z]+)+|\d+[mh])$/;
/** Also as the subject of a hook, as in `PreToolUse:Bash`. An MCP tool's name is its author's, and is masked. */
const BUILT_IN_TOOL = /^[A-Z][A-Za-z]*(?::[A-Za-z]+)?$/;
const FIELD_NAME = /^[a-z][\w.]*$/;

const FIELDS: Layout["values"] = [
  [/^(?:(?:requestS|s)ession)[._]?id$/i, /^/],
  [/^(?:prompt|(?:parent|source)?_?tool_?use|agent|request|message|task)[._]?id$|uuid$/i, ID],
  [/^\w*[mM]odel$/, MODEL],
  [
    /^(?:(?:event\.)?timestamp|event\.sequence|(?:service\.)?version|\w+_(?:tokens|ms|usd|micros)|num_\w+)$/,
    NUMBER_OR_TIME,
  ],
  [/^reasonCode$/, /^[A-Za-z]+(?::[A-Za-z-]+)*$/],
  // On other events these two hold free text.
  [/^reason$/, /^(?:permission_denied|clear|resume|logout|prompt_input_exit|other)$/],
  [/^error$/, /^(?:[a-z]+_error|rate_limit|authentication_failed|invalid_request|max_output_tokens)$/],
  [/^(?:tool_name|hookName|hook_name)$/, BUILT_IN_TOOL],
  [
    /^(?:type|subtype|kind|role|source|trigger|decision|outcome|reasonType|ruleSource|speed|cache_ttl|hookEvent|hook_event|hook_source|server_scope|hook_event_name|event\.name|event|layer|permission_mode|permissionMode|notification_type|error_type|stop_reason|toolDenialKind|toolCallEnded|commandMode|query_source|success|pricing)$/,
    CODE,
  ],
];

function layout(inner: Record<string, Layout> = {}, values: Layout["values"] = [], keys = FIELD_NAME): Layout {
  const byKey = new Map(Object.entries(inner));
  return { keys, values: [...FIELDS, ...values], inner: (key) => byKey.get(key) };
}

const FLAT = layout();
const COUNTS = layout({ cache_creation: FLAT, server_tool_use: FLAT });
/** A tool's result is the tool's own, but for the subagent or background task that it is about. */
const RESULT: Layout = {
  keys: /^(?:(?:resumedA|a)gentId|(?:backgroundT|t)askId|task(?:_id|_type)?|shell_?[iI]d|(?:retrieval_)?status|timeoutMs|lineCounts|(?:totalD|d)uration(?:Ms|Seconds))$/,
  values: [
    [/^(?:(?:resumedA|a)gentId|(?:backgroundT|t)askId|task_id|shell_?[iI]d)$/, /^[a-z\d]+$/],
    [/^status$/, /^(?:async_launched|running|completed|failed|killed)$/],
  ],
  inner: (key) => (key === "task" ? RESULT : key === "lineCounts" ? FLAT : undefined),
};
const BLOCK = layout({ content: FLAT }, [
  [/^id$/, ID],
  [/^name$/, BUILT_IN_TOOL],
]);

export const RECORD = layout({
  message: layout(
    {
      content: BLOCK,
      usage: layout({ cache_creation: FLAT, server_tool_use: FLAT, iterations: COUNTS }),
      diagnostics: layout({ cache_miss_reason: FLAT }),
    },
    [[/^id$/, ID]],
  ),
  tool_calls: layout({ tool_response: RESULT }),
  tool_response: RESULT,
  toolUseResult: RESULT,
  attachment: layout({ origin: FLAT, files: FLAT, skills: FLAT, tools: FLAT }),
  shape: layout({ tools: FLAT }),
  origin: FLAT,
  permissionDecision: FLAT,
  compactMetadata: FLAT,
  hookInfos: FLAT,
  modelUsage: { keys: MODEL, values: [], inner: () => FLAT },
  snapshot: layout({ files: layout({ hooks: FLAT }), plugins: FLAT, mcpServers: FLAT }),
});

/** The numbers among Claude Code's own fields are all counts and times. */
export const isStructural = (place: Layout | undefined, key: string, value: string | number): boolean =>
  typeof value === "number"
    ? (place?.keys.test(key) ?? false)
    : (place?.values.some(([keys, values]) => keys.test(key) && values.test(value)) ?? false);
