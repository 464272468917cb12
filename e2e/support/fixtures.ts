import { test as base, type Page } from "@playwright/test";
import { waitOnLoads } from "./pages";
import { Product, type ProductOptions } from "./product";
import { loadRecordings } from "./recordings";

const START_MS = 240_000;

export async function signIn(page: Page, product: Product): Promise<void> {
  await page.context().request.get(await product.signInUrl(), { maxRedirects: 0 });
}

interface Fixtures {
  /** The server that `page` is signed in to as the owner, and that relative URLs go to. */
  product: Product;
  /** Makes another product, not yet started, which is removed after the test. */
  newProduct(options?: ProductOptions): Product;
}

const scratch = base.extend<Pick<Fixtures, "newProduct">>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern.
  newProduct: async ({}, use) => {
    const products: Product[] = [];
    await use((options) => products[products.push(new Product(options)) - 1]);
    await Promise.all(products.map((product) => product.dispose()));
  },
});

/** Each test gets an empty server of its own. It starts only if the test uses `product` or `page`. */
export const test = scratch.extend<Pick<Fixtures, "product">>({
  product: async ({ newProduct }, use) => use(await newProduct().start()),
  context: async ({ browser, product }, use) => {
    const context = await browser.newContext({ baseURL: product.url });
    await use(context.on("page", waitOnLoads));
    await context.close();
  },
  page: async ({ page, product }, use) => {
    await signIn(page, product);
    await use(page);
  },
});

/** All of these tests share one server that holds every recording, so they must leave its data as it is. */
export const recordedTest = test.extend<object, { recorded: Product }>({
  recorded: [
    // biome-ignore lint/correctness/noEmptyPattern: as above.
    async ({}, use) => {
      const product = new Product();
      try {
        await loadRecordings(await product.start());
        await use(product);
      } finally {
        await product.dispose();
      }
    },
    { scope: "worker", timeout: START_MS },
  ],
  product: ({ recorded }, use) => use(recorded),
});
