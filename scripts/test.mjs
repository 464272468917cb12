// npm test: the checks that a change needs first. It writes only in the checkout, npm's cache and temporary folders.
import { ensureBuilt } from "./checkout.mjs";
import { findChromium } from "./find-program.mjs";
import { runSteps, runTool } from "./run.mjs";

console.log("This takes about five minutes on two cores. `npm run test:all` runs the slower tests.");
await runSteps({
  "Install npm packages and build, where they are not current": ensureBuilt,
  Lint: () => runTool("biome", ["check", "."]),
  Types: () => runTool("tsc", ["--noEmit"]),
  "Unit tests": () => runTool("vitest", ["run", "--project=quick"], { HOOKSCOPE_TEST_DATABASE_URL: "" }),
  "A short browser run": () =>
    findChromium()
      ? runTool("playwright", ["test", "--project=product", "--grep=@short"])
      : console.log("Skipped: Chromium was not found. Install it, or name its program in CHROMIUM."),
});
