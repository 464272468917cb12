import { defineConfig } from "vitest/config";

const TESTS = ["{app,bench,cli,collector,components,lib,prisma}/**/*.test.{ts,tsx}"];
/** They start processes, inject faults or load whole histories, so `npm test` leaves them to `npm run test:all`. */
const SLOW_TESTS = [
  "{cli,collector}/**/*.test.ts",
  "lib/server/{db/embedded,projection,store,upkeep,views,watch}/**/*.test.ts",
  "app/api/{auth/sign-in,shared-fork}.test.ts",
];

export default defineConfig({
  // The collector imports its shell scripts as text, as the bundler does.
  plugins: [
    {
      name: "shell-as-text",
      transform: (text, id) => (id.endsWith(".sh") ? `export default ${JSON.stringify(text)}` : null),
    },
  ],
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    projects: [
      { extends: true, test: { name: "quick", include: TESTS, exclude: SLOW_TESTS } },
      { extends: true, test: { name: "slow", include: SLOW_TESTS } },
    ],
    // By default one core is left idle, which on two doubles the time.
    maxWorkers: "100%",
    setupFiles: ["lib/server/testing/setup.ts"],
    env: { HOOKSCOPE_LOG_LEVEL: process.env.HOOKSCOPE_LOG_LEVEL ?? "warn" },
    // Limits for a hang, not for speed: starting a database on a busy machine takes many seconds.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 20_000 } },
  },
});
