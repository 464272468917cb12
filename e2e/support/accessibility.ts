import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import { untilLoaded } from "./pages";

/** Runs axe on the page once it has loaded, in the dark theme and then the light one. */
export async function expectAccessible(page: Page): Promise<void> {
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    // Contrast means nothing in dimmed stand-in data, or halfway through a colour transition.
    await untilLoaded(page);
    await page.waitForFunction(() => !document.getAnimations().some((running) => running instanceof CSSTransition));
    const { violations } = await new AxeBuilder({ page }).analyze();
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    );
    expect(found, `axe in the ${colorScheme} theme`).toEqual([]);
  }
}
