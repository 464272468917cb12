import { defineConfig } from "vitest/config";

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
    include: ["{app,bench,cli,collector,components,lib,prisma}/**/*.test.{ts,tsx}"],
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
