import { join } from "node:path";
import type { BenchmarkEvalDefinition, GenerateRequest } from "../../core/eval.ts";
import { DEFAULT_EVAL } from "../../core/registry.ts";
import { addDocuments } from "../../datasets/add-documents.ts";
import { BUILT_IN_EVALS } from "../../project/built-in-evals.ts";
import { openDuel } from "../../project/duel/open-duel.ts";
import { renderReport } from "../../report/formats/render-report.ts";
import { count } from "../../report/wording.ts";
import { loadRuns, reportOn } from "../../results/load-report.ts";
import { planRuns, type RunPlan } from "../../runner/run-plan.ts";
import { listDatasetNames } from "../../store/dataset.ts";
import { writeDataset } from "../../store/dataset-writer.ts";
import { datasetsDirectory } from "../../store/workspace.ts";
import { writeFile } from "../../store/write-file.ts";
import type { Action } from "../action.ts";
import { executePlans, exitCodeOfRuns } from "../execute-plans.ts";
import { HTML_FILE, htmlReport } from "../html-report.ts";
import type { Session } from "../session.ts";
import { howToRule } from "./duel.ts";

const DATASET = "demo";
const STRATEGIES = ["local", "local-paddle", "local-tesseract", "local-text"];

const UNLABELLED = "demo-unlabelled";
const RIVALS = [
  { spec: "local-tesseract", name: "champion" },
  { spec: "local", name: "challenger" },
];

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
  if (readsDocuments) session.note(`Generating ${DOCUMENTS.count} synthetic reports as "${name}"`);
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

function idsOf(plans: readonly RunPlan[]): string[] {
  return plans.map(({ metadata }) => metadata.id);
}

/** The demo's documents again, so that the duel's runs share their reading and take no time. */
async function planDuel(session: Session): Promise<RunPlan[]> {
  const workspace = await session.workspace();
  if (!listDatasetNames(workspace).includes(UNLABELLED)) {
    await addDocuments(workspace, UNLABELLED, [datasetsDirectory(workspace, DATASET)]);
  }
  return planRuns(workspace, { dataset: UNLABELLED, strategies: RIVALS, includeUnlabelled: true });
}

export const demo: Action<object> = async (session) => {
  const workspace = await session.workspace();
  await ensureDataset(session, await workspace.registry.getEval(DEFAULT_EVAL));
  const others: RunPlan[] = [];
  for (const evalId of Object.keys(BUILT_IN_EVALS).filter((id) => id !== DEFAULT_EVAL)) {
    others.push(...(await planDemo(session, evalId, ["local"])));
  }
  const rivals = await planDuel(session);
  // Recognition's `local` is planned last, so that `latest` means it.
  const compared = await planDemo(session, DEFAULT_EVAL, STRATEGIES.toReversed());
  session.note("Reading the reports with local OCR");
  // The JSON cases take no time, and would make nonsense of the documents' time left.
  for (const kind of ["json", "document"]) {
    if (session.signalExitCode) return session.signalExitCode;
    const plans = [...others, ...rivals, ...compared].filter(
      ({ definition }) => definition.inputKind === kind,
    );
    await executePlans(session, plans, { resumeCommand: "recbench demo", isBrief: true });
  }
  if (session.signalExitCode) return session.signalExitCode;

  const loaded = await loadRuns(workspace, idsOf(compared), { detail: "data" });
  const report = reportOn(loaded);
  const htmlPath = join(workspace.directory, HTML_FILE);
  writeFile(htmlPath, await htmlReport(session, loaded));
  const duel = await openDuel(workspace, idsOf(rivals) as [string, string]);
  session.result(report, () => renderReport(report, "table", ["leaderboard"]));
  session.note(`Wrote the HTML report: ${htmlPath}`);
  session.note(`Also ran ${count(others.length, "other eval")}: see "recbench list runs".`);
  session.note(
    `A duel is waiting: "champion" and "challenger" differ on ${count(duel.verdict().differing, "row")} of ${UNLABELLED}. ${howToRule(duel.id)}`,
  );
  return exitCodeOfRuns(report);
};
