import type { NextConfig } from 'next';

const config: NextConfig = {
  output: 'export',
  // Relative addresses, so that one export works at a site's root and under any base path.
  assetPrefix: process.env.NODE_ENV === 'production' ? '.' : undefined,
  // The type checker is its own step of `npm test`.
  typescript: { ignoreBuildErrors: true },
  reactStrictMode: true,
  // Otherwise `next dev` writes a file of its own into the project.
  agentRules: false,
  experimental: { agentUpgrade: false },
};

export default config;
