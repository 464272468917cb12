import { readFileSync } from "node:fs";
import { packagePath } from "@/lib/server/package-root";
import { expect, test } from "../support";
import { record } from "./record";

async function play(product, name: string) {
  const scenario = JSON.parse(readFileSync(packagePath("e2e", "cases", "verdicts", `${name}.json`), "utf8"));
  const session = await record(product, scenario, name);
  const itemsOf = async (path) => (await product.json(path)).items;
  return {
    rules: async () => (await itemsOf(`/api/v1/blocks?session=${session}`)).map(({ rule }) => rule),
    suggestions: async () =>
      Object.fromEntries(
        (await itemsOf(`/api/v1/blocks/friction?project=${name}`)).map(({ shape, suggestion }) => [shape, suggestion]),
      ),
    async effects(rule: string, behavior = "deny") {
      const { effects } = await product.json(
        `/api/v1/blocks/rule-test?${new URLSearchParams({ rule, behavior, project: name })}`,
      );
      return Object.fromEntries(Object.entries(effects).filter(([, count]) => count));
    },
  };
}

test("blocks and the tester find the rules that the client applied", async ({ product }) => {
  await product.must("install");
  const afterCd = await play(product, "rule-after-cd");
  expect(await afterCd.rules()).toEqual(["Read(./.env)", "Read(./.env)", "Read(./secrets/**)", "Edit(./dist/**)"]);
  expect(await (await play(product, "negation-across-sources")).rules()).toEqual(["Read(*.cfg)"]);

  const { effects } = await play(product, "tester-counts");
  expect(await effects("Read(.env*)")).toEqual({ unchanged: 1 });
  expect(await effects("Read(~/keys/**)")).toEqual({ unchanged: 2 });
  expect(await effects("Read(./config/**)")).toEqual({ unchanged: 2 });
  expect(await effects('"Read(.env*)",\n"Read(./config/**)"')).toEqual({ unchanged: 3 });
});

test("no rule is suggested that would spare nothing, or allow harm", async ({ product }) => {
  await product.must("install");
  const useless = await play(product, "useless-allow-rules");
  expect(await useless.suggestions()).toMatchObject({
    "Bash sh deploy.sh": { rules: [], note: expect.stringContaining("An ask rule") },
    "Bash sh seed.sh": { rules: [], note: expect.stringContaining("A hook asks") },
    "Bash sh call.sh": { rules: [] },
    "Write src/*.txt": { rules: ["Edit(/src/notes.txt)"], covers: 2 },
  });
  expect(await useless.effects("Bash(sh *)", "allow")).toEqual({ overruled: 4, spared: 2 });
  expect(await useless.effects("Edit(/src/notes.txt)", "allow")).toEqual({ spared: 2 });

  const suggestions = Object.values(await (await play(product, "destructive-allow-rules")).suggestions());
  expect(suggestions).toHaveLength(9);
  expect(suggestions.flatMap(({ rules }) => rules)).toEqual([]);
});
