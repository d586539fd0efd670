import { defineConfig } from "vitest/config";
import main from "./vitest.config.ts";

/** Tests that run on the source alone, with no command started and no browser. */
export default defineConfig({
  test: {
    ...main.test,
    include: [
      "tests/{core,editor,lab,scoring,stats,table-reader}/*.test.ts",
      "tests/datasets/{draft,import,name-mapping,read-labels}.test.ts",
      "tests/evals/{end-to-end,fhir,loinc,normalization,range}.test.ts",
      "tests/providers/{field-mapping,llm-strategy,reply-failure}.test.ts",
      "tests/report/{accept-answer,suspect-labels}.test.ts",
      "tests/runner/stages.test.ts",
      "tests/server/run-options.test.ts",
      "tests/options/routes.test.ts",
    ],
    setupFiles: ["tests/support/setup.ts", "tests/support/refuse-dist.ts"],
    // Loading the modules again for each file would take longer than the tests.
    isolate: false,
  },
});
