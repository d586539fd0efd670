import { join } from "node:path";
import type { BenchmarkEvalDefinition, GenerateRequest } from "../../core/eval.ts";
import { DEFAULT_EVAL } from "../../core/registry.ts";
import { BUILT_IN_EVALS } from "../../project/built-in-evals.ts";
import { renderReport } from "../../report/formats/render-report.ts";
import { loadRuns, reportOn } from "../../results/load-report.ts";
import { planRuns, type RunPlan } from "../../runner/run-plan.ts";
import { listDatasetNames } from "../../store/dataset.ts";
import { writeDataset } from "../../store/dataset-writer.ts";
import { writeFile } from "../../store/write-file.ts";
import type { Action } from "../action.ts";
import { executePlans, exitCodeOfRuns } from "../execute-plans.ts";
import { HTML_FILE, htmlReport } from "../html-report.ts";
import type { Session } from "../session.ts";

const DATASET = "demo";
const STRATEGIES = ["local", "local-paddle", "local-tesseract", "local-text"];

/** Each language that local OCR reads, once in each kind. Short reports keep the demo quick. */
const DOCUMENTS: GenerateRequest = {
  count: 9,
  seed: 1,
  languages: ["de", "en", "hu"],
  options: { kind: "digital,scan,photo", maxResults: 16 },
};

const JSON_CASES: GenerateRequest = { count: 60, seed: 1, languages: [], options: {} };

/** A dataset that is there already is kept, with whatever labels the user has changed. */
async function ensureDataset(
  session: Session,
  definition: BenchmarkEvalDefinition,
): Promise<string> {
  const workspace = await session.workspace();
  const readsDocuments = definition.inputKind === "document";
  const name = readsDocuments ? DATASET : `${DATASET}-${definition.evalId}`;
  if (listDatasetNames(workspace).includes(name)) return name;
  session.note(`Generating the synthetic dataset "${name}"`);
  await writeDataset(
    workspace,
    name,
    definition.generate?.(readsDocuments ? DOCUMENTS : JSON_CASES) ?? [],
    { evalId: definition.evalId },
  );
  return name;
}

async function planDemo(
  session: Session,
  evalId: string,
  strategies: readonly string[],
): Promise<RunPlan[]> {
  const workspace = await session.workspace();
  const dataset = await ensureDataset(session, await workspace.registry.getEval(evalId));
  return planRuns(workspace, { evalId, dataset, strategies });
}

export const demo: Action<object> = async (session) => {
  const workspace = await session.workspace();
  await ensureDataset(session, await workspace.registry.getEval(DEFAULT_EVAL));
  const plans: RunPlan[] = [];
  for (const evalId of Object.keys(BUILT_IN_EVALS).filter((id) => id !== DEFAULT_EVAL)) {
    plans.push(...(await planDemo(session, evalId, ["local"])));
  }
  // Recognition's `local` is planned last, so that `latest` means it.
  const compared = await planDemo(session, DEFAULT_EVAL, STRATEGIES.toReversed());
  // The JSON cases take no time, and would make nonsense of the documents' time left.
  for (const kind of ["json", "document"]) {
    if (session.signalExitCode) return session.signalExitCode;
    await executePlans(
      session,
      [...plans, ...compared].filter(({ definition }) => definition.inputKind === kind),
    );
  }

  const loaded = await loadRuns(
    workspace,
    compared.map(({ metadata }) => metadata.id),
    { detail: "data" },
  );
  const report = reportOn(loaded);
  const slices = report.slices.filter(({ dimension }) => dimension !== "tag");
  session.result(report, () =>
    renderReport({ ...report, slices }, "table", ["leaderboard", "slices"]),
  );
  const htmlPath = join(workspace.directory, HTML_FILE);
  writeFile(htmlPath, await htmlReport(session, loaded));
  session.note(`Wrote the HTML report: ${htmlPath}`);
  return exitCodeOfRuns(report);
};
