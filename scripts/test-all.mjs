// npm run test:all: every test that `npm test` leaves out.
import { ensureBuilt } from "./checkout.mjs";
import { findChromium, findProgram } from "./find-program.mjs";
import { runSteps, runTool, startTool } from "./run.mjs";

const DATABASE_TESTS = ["lib/server", "app", "prisma"];

const programs = { Chromium: findChromium(), ps: findProgram("ps") };
for (const [name, program] of Object.entries(programs)) {
  if (program) continue;
  console.error(`These tests need ${name}. Install it, or run .ci/run, which does so on Debian.`);
  process.exit(1);
}

console.log(
  "This takes about 35 minutes on two cores, and downloads Claude Code from npm into ~/.cache/hookscope-test-clients.",
);
await runSteps({
  "Install npm packages and build, where they are not current": ensureBuilt,
  "The database tests on a Postgres server": () =>
    process.env.HOOKSCOPE_TEST_DATABASE_URL
      ? runTool("vitest", ["run", ...DATABASE_TESTS, "--exclude", "lib/server/db/embedded/**"])
      : console.log("Skipped: run `scripts/with-postgres.sh npm run test:all` to have one."),
  // The browser tests run one at a time, and spend much of it waiting.
  "Browser, fault and real-client tests, with the slow unit tests beside them": () => {
    const unitTests = startTool("vitest", ["run", "--project=slow", "--maxWorkers=50%"], {
      HOOKSCOPE_TEST_DATABASE_URL: "",
    });
    runTool("playwright", ["test", "--project=product", "--grep-invert=@short"]);
    return unitTests();
  },
  "Every page in Firefox and WebKit": () => runTool("playwright", ["test", "--project=browsers"]),
  "The installed package": () => runTool("playwright", ["test", "--project=package"]),
});
