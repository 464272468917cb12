import { Random } from "@/lib/demo";
import { expect, test } from "../support";
import { badRequests } from "./bad-requests";
import { expectIntact } from "./expect-intact";
import { Load, SEED } from "./load";

test("bad input is refused with its cause, under a heap limit, while other senders go on", async ({ newProduct }) => {
  const product = await newProduct({ env: { NODE_OPTIONS: "--max-old-space-size=300" } }).start();
  const bad = badRequests(
    product,
    await product.must("token", "create", "--user", "a@example.com", "--scope", "ingest"),
  );
  const load = new Load(product);
  const random = new Random(SEED, 102);
  await load.flowing(random);

  const tooLarge = { status: 413, text: expect.stringContaining("over the limit") };
  expect(await bad.oversized()).toEqual(tooLarge);
  expect(await bad.gzipBomb()).toEqual(tooLarge);
  expect(await bad.deepNesting()).toEqual({
    status: 200,
    text: expect.stringContaining("nested more than 200 levels"),
  });
  const flood = await bad.flood();
  expect(flood).toContainEqual({ status: 429, text: expect.stringContaining("Too much data") });
  expect(flood.filter(({ status, text }) => status !== 429 && !text.includes("over the limit"))).toEqual([]);

  await load.flowing(random);
  await expectIntact(product, await load.finish());
  expect(load.failures).toEqual([]);
});
