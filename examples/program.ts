// Runs two strategies on the dataset "demo", and says whether one is better.
import {
  compareRuns,
  loadRuns,
  openWorkspace,
  type RunRequest,
  runAndReport,
} from "recognize-benchmark";

const workspace = await openWorkspace();
const request: RunRequest = { dataset: "demo", strategies: ["local-text", "local"] };
const report = await runAndReport(workspace, request, { comparator: { preset: "clinical" } });
for (const { strategy, scores } of report.runs) console.log(strategy, scores.composite);

const { definition, runs } = await loadRuns(
  workspace,
  report.runs.map(({ id }) => id),
);
const [first, second] = runs;
if (first && second) console.log(compareRuns(definition, first, second).verdict);
