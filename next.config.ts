import type { NextConfig } from "next";

const config: NextConfig = {
  output: "standalone",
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
};

export default config;
