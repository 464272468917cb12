import type { Product } from "../support";

const pick = (fields: string) => (value) =>
  Object.fromEntries(fields.split(" ").map((field) => [field, value[field] ?? null]));

async function list(product: Product, route: string, fields: string) {
  const { items } = await product.json(`/api/v1/${route}${route.includes("?") ? "&" : "?"}limit=1000`);
  return items.map(pick(fields));
}

export async function sessionFigures(product: Product, id: string) {
  const totals = pick("prompts toolCalls failedToolCalls subagents tokens costUsd");
  return {
    ...totals(await product.json(`/api/v1/sessions/${id}`)),
    blocks: await list(product, `blocks?session=${id}`, "kind by toolUseId tool reason rule hook"),
    switches: await list(
      product,
      `switches?session=${id}`,
      "from to source outcome estimatedUsd writtenTokens actualUsd",
    ),
    cacheWrites: await list(product, `cache-writes?session=${id}`, "cause tokens usd estimatedUsd"),
  };
}

export const sessionRecords = async (product: Product, id: string) =>
  (await product.json(`/api/v1/sessions/${id}/export?format=json`)).records;

/** `read` for each session that the server lists, by its id. */
export async function bySession(product: Product, read: (product: Product, id: string) => Promise<unknown>) {
  const ids = (await list(product, "sessions", "id")).map(({ id }) => id).sort();
  return Object.fromEntries(await Promise.all(ids.map(async (id) => [id, await read(product, id)])));
}

/** What the API says of the stored data. Nothing in it depends on the day on which it is asked. */
export async function observe(product: Product) {
  const cost = {};
  for (const group of ["day", "model", "project", "user", "cause", "team"])
    cost[group] = await list(product, `cost?groupBy=${group}`, "key costUsd cacheWriteUsd");
  const settings = {};
  for (const name of ["capture", "guard", "alerts", "retention"])
    settings[name] = await product.json(`/api/v1/settings/${name}`);
  const groups = await list(product, "blocks/groups?groupBy=project", "key mark");
  return {
    sessions: await bySession(product, sessionFigures),
    shared: await bySession(product, async (_, id) => (await product.json(`/api/v1/sessions/${id}/sharing`)).shared),
    matches: await list(product, "search?q=tax rate", "sessionId"),
    cost,
    settings,
    prices: (await product.json("/api/v1/settings/prices")).overrides,
    budgets: await list(product, "budgets", "scope target period amountUsd"),
    expectedBlocks: groups.filter(({ mark }) => mark),
    people: await list(product, "people", "id email name role state team"),
    required: (await list(product, "coverage", "required")).flatMap(({ required }) => required),
    planLimits: await list(product, "limits/history", "resetsAt peakPercent"),
    tokens: await list(product, "tokens", "id name scope user"),
  };
}
