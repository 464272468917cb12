// The build copies this file to dist/web, where the server reads it again.

/** @type {(phase: string) => import("next").NextConfig} */
export default (phase) => ({
  // Only for the files that it traces: cli/server/next-app.ts serves them as a custom server.
  output: phase === "phase-production-build" ? "standalone" : undefined,
  outputFileTracingRoot: import.meta.dirname,
  // Bundled, because Next links external packages into its output and a tarball cannot hold links.
  transpilePackages: ["pg", "@prisma/client", "pino"],
  images: { unoptimized: true },
  outputFileTracingExcludes: { "*": ["node_modules/sharp/**", "node_modules/@img/**", "node_modules/typescript/**"] },
  // `npm run typecheck` does this, so that `npm start` need not wait for it.
  typescript: { ignoreBuildErrors: true },
  poweredByHeader: false,
  devIndicators: false,
  agentRules: false,
  // Routes load on first use, so that those nobody opens take no memory.
  experimental: { agentUpgrade: false, preloadEntriesOnStart: false },
});
