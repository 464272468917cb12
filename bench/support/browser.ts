import { type Browser, chromium, type Page } from "@playwright/test";
import { findChromium } from "@/scripts/find-program.mjs";
import { ms } from "./report";
import type { Subject } from "./subject";
import { elapsedMs, median, sample } from "./timing";

const PAINT_RUNS = 5;
const SCROLL_FRAMES = 240;
const SCROLL_PX_PER_FRAME = 60;
const FRAME_MS = 1000 / 60;

/** Scripts that are true once a page shows its data. */
export const TIMELINE_SHOWN = "document.querySelector('[role=treeitem]')";
export const PANELS_SHOWN = "document.querySelector('h1') && !document.querySelector('[aria-busy=true]')";
/** The first rows come with the page. This is when all spans are in and it answers to keys and clicks. */
export const TIMELINE_READY = `${TIMELINE_SHOWN} && ${PANELS_SHOWN}`;

const AFTER_PAINT = "new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)))";

/** Waits in the page itself, as a round trip to the browser for each look would add to the time. */
export const shown = (page: Page, condition: string) =>
  page.evaluate(`new Promise((resolve, reject) => {
    const timer = setInterval(() => {
      if (!(${condition})) return;
      clearInterval(timer);
      resolve(${AFTER_PAINT});
    }, 10);
    setTimeout(() => reject(new Error("The page did not show its data: " + location)), 120000);
  })`);

/** A browser that is signed in as the owner. */
export class Viewer {
  private constructor(
    readonly browser: Browser,
    readonly baseURL: string,
    readonly storageState: Awaited<ReturnType<ReturnType<Page["context"]>["storageState"]>>,
  ) {}

  static async open(subject: Subject): Promise<Viewer> {
    const browser = await chromium.launch({
      executablePath: findChromium(),
      handleSIGINT: false,
      handleSIGTERM: false,
    });
    subject.onDispose(() => browser.close());
    const context = await browser.newContext();
    await context.request.get(await subject.signInUrl(), { maxRedirects: 0 });
    return new Viewer(browser, subject.url, await context.storageState());
  }

  /** Each page starts with an empty cache. */
  async withPage<T>(work: (page: Page) => Promise<T>): Promise<T> {
    const { baseURL, storageState } = this;
    const page = await this.browser.newPage({ baseURL, storageState, viewport: { width: 1440, height: 900 } });
    return work(page).finally(() => page.close());
  }

  async paintMs(route: string, condition: string, runs = PAINT_RUNS): Promise<number> {
    const paint = (page: Page) => page.goto(route, { waitUntil: "commit" }).then(() => shown(page, condition));
    return median(await sample(runs, () => this.withPage((page) => elapsedMs(() => paint(page)))));
  }

  /** From the same server, so that the browser starts a renderer and makes a request, as it does for a real page. */
  async blankPage() {
    return { name: "blank page", ...ms(await this.paintMs("/icon.svg", "document.documentElement")) };
  }

  /** The share of frames missed while the timeline scrolls up or down without a pause. */
  droppedFramesPercent(route: string): Promise<number> {
    return this.withPage(async (page) => {
      await page.goto(route);
      await shown(page, TIMELINE_READY);
      const times = await page.evaluate<number[]>(`(async () => {
        const list = document.querySelector("[role=tree]");
        const times = [];
        for (let step = ${SCROLL_PX_PER_FRAME}; times.length <= ${SCROLL_FRAMES}; ) {
          const before = list.scrollTop;
          list.scrollTop += step;
          if (list.scrollTop === before) step = -step;
          times.push(await new Promise(requestAnimationFrame));
        }
        return times;
      })()`);
      const due = Math.round(((times.at(-1) ?? 0) - (times[0] ?? 0)) / FRAME_MS);
      return (100 * Math.max(0, due - SCROLL_FRAMES)) / due;
    });
  }
}
