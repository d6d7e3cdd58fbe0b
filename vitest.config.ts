import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    projects: [
      {
        extends: true,
        test: { name: 'unit', include: ['lib/**/*.test.ts', 'components/**/*.test.ts', 'scripts/**/*.test.ts'] },
      },
      // The adapter's tests run a second time, on the next major version of the AI SDK.
      {
        extends: true,
        resolve: { alias: { ai: 'ai-7', '@ai-sdk/anthropic': 'ai-7-anthropic' } },
        test: { name: 'ai-7', include: ['lib/library/ai-sdk/*.test.ts'] },
      },
    ],
    globalSetup: 'lib/cli/testing/home.ts',
    testTimeout: 60_000,
    // Loading the schemas and a vocabulary afresh would take longer than most files' tests, so files share a process.
    isolate: false,
    silent: 'passed-only',
    restoreMocks: true,
    unstubEnvs: true,
    unstubGlobals: true,
  },
});
