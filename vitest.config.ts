import { defineConfig } from "vitest/config";

/** Tests that run on the source alone, with no command started and no browser. */
const QUICK_FILES = [
  "tests/{core,duel,editor,lab,scoring,stats,table-reader}/*.test.ts",
  "tests/datasets/{draft,import,mask-rows,name-mapping,read-labels}.test.ts",
  "tests/evals/{end-to-end,fhir,loinc,normalization,range}.test.ts",
  "tests/providers/{field-mapping,llm-strategy,reply-failure}.test.ts",
  "tests/report/{accept-answer,suspect-labels}.test.ts",
  "tests/runner/stages.test.ts",
  "tests/server/run-options.test.ts",
  "tests/options/routes.test.ts",
];

export const SHARED = {
  setupFiles: ["tests/support/setup.ts"],
  testTimeout: 120_000,
  hookTimeout: 120_000,
  // One more than CI has cores, since the browser tests spend much of their time waiting.
  maxWorkers: 3,
  silent: "passed-only" as const,
  // Loading the modules again for each file would take longer than most files' tests.
  isolate: false,
};

const QUICK = {
  ...SHARED,
  name: "quick",
  include: QUICK_FILES,
  setupFiles: [...SHARED.setupFiles, "tests/support/refuse-dist.ts"],
};

/** They replace a module, which other files must not see. */
const ISOLATED_FILES = ["tests/ocr/scripts.test.ts"];

const SLOW = {
  ...SHARED,
  name: "slow",
  include: ["tests/**/*.test.ts"],
  exclude: [...QUICK_FILES, ...ISOLATED_FILES],
};

const ISOLATED = { ...SHARED, name: "isolated", include: ISOLATED_FILES, isolate: true };

export default defineConfig({
  test: { ...SHARED, projects: [QUICK, SLOW, ISOLATED].map((test) => ({ test })) },
});
