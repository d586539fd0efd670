import { readFileSync } from "node:fs";
import { join } from "node:path";
import { openWorkspace } from "../../src/project/open-workspace.ts";
import { renderReport, type TextFormat } from "../../src/report/formats/render-report.ts";
import { loadReport } from "../../src/results/load-report.ts";
import { importPredictions } from "../../src/runner/import-predictions.ts";
import { temporaryDirectory, writeFiles } from "../support/temporary-directory.ts";
import { ROWS } from "../support/toy-workspace.ts";

/** A dataset `d` of cases `c1`, `c2`, … labelled with `ROWS`, and reports on all its runs. */
export function inProcessWorkspace(caseCount: number) {
  const directory = temporaryDirectory();
  for (let place = 1; place <= caseCount; place++) {
    writeFiles(directory, { [`datasets/d/c${place}.truth.json`]: { parameters: ROWS } });
  }
  const runIds: string[] = [];
  let settings = {};
  const report = async () => loadReport({ ...(await openWorkspace(directory)), settings }, runIds);
  return {
    report,
    text: async (table: string, format: TextFormat = "table") =>
      renderReport(await report(), format, [table]),
    configure(config: object) {
      settings = config;
    },
    /** Stores a run of these answers, with `facts` laid over its metadata. */
    async score(name: string, answers: Record<string, object[]>, facts: object = {}) {
      for (const [id, parameters] of Object.entries(answers)) {
        writeFiles(directory, { [`${name}/${id}.json`]: { parameters } });
      }
      const request = { dataset: "d", predictions: join(directory, name), name };
      const { runId } = await importPredictions(await openWorkspace(directory), request);
      const path = `results/${runId}/metadata.json`;
      const stored = JSON.parse(readFileSync(join(directory, path), "utf8"));
      writeFiles(directory, { [path]: { ...stored, ...facts } });
      runIds.push(runId);
    },
  };
}
