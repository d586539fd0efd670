import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/**/*.test.ts"],
    setupFiles: ["tests/support/setup.ts"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // One more than CI has cores, since the browser tests spend much of their time waiting.
    maxWorkers: 3,
    silent: "passed-only",
  },
});
