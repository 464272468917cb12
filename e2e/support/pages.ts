import type { Browser, BrowserContextOptions, Page } from "@playwright/test";

/** Runs in the page. Next adds the announcer in an effect, once React has taken over the server's HTML. */
export const isLoaded = () =>
  Boolean(
    document.querySelector("next-route-announcer") && document.title && !document.querySelector("[aria-busy=true]"),
  );

/** Waits until the page answers keys and clicks, has its title, and shows no skeleton or stand-in data. */
export async function untilLoaded(page: Page): Promise<void> {
  await page.waitForFunction(isLoaded);
}

/** The `load` event may come before the scripts run, so `goto` and `reload` wait on, unless given `waitUntil`. */
export function waitOnLoads(page: Page): Page {
  const [goto, reload] = [page.goto.bind(page), page.reload.bind(page)];
  async function loaded(navigation, options) {
    const response = await navigation;
    if (!options?.waitUntil) await untilLoaded(page);
    return response;
  }
  page.goto = (url, options) => loaded(goto(url, options), options);
  page.reload = (options) => loaded(reload(options), options);
  return page;
}

/** A page in a context of its own, which the caller closes. Axe cannot work in that of `browser.newPage`. */
export async function newPage(browser: Browser, options?: BrowserContextOptions): Promise<Page> {
  return waitOnLoads(await (await browser.newContext(options)).newPage());
}

/** Leaves the page first: a request of its own would get a 401, and its way to /sign-in would cut the next `goto` short. */
export async function forgetSignIn(page: Page): Promise<void> {
  await page.goto("about:blank", { waitUntil: "load" });
  await page.context().clearCookies();
}

/** Keeps the requests for `url` waiting until the returned function is called. */
export async function holdBack(page: Page, url: RegExp): Promise<() => void> {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route(url, (route) => released.then(() => route.continue()));
  return release;
}
