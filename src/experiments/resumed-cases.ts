import { fitsTags } from "../core/case-filter.ts";
import { unlessBroken } from "../core/input-error.ts";
import { SCHEME } from "../langfuse/settings.ts";
import { count } from "../report/wording.ts";
import { planCases } from "../runner/plan-cases.ts";
import type { RunPlan } from "../runner/run-plan.ts";
import { locateDataset, openDataset } from "../store/dataset.ts";
import { fromStoredPath, type Workspace } from "../store/workspace.ts";
import { datasetName, defiesRecipe } from "./experiment-datasets.ts";
import type { Experiment } from "./experiment-file.ts";

function folderOf(workspace: Workspace, name: string): string | undefined {
  return unlessBroken(() => locateDataset(workspace, name));
}

/** A resume goes on with the stored cases, so it would pay for those that the file now leaves out. */
export function changeOfCases(
  workspace: Workspace,
  { eval: evalId, datasets, tags, excludeTags, limit = Number.POSITIVE_INFINITY }: Experiment,
  plans: readonly RunPlan[],
): string | undefined {
  const runs = plans.map(({ metadata }) => metadata);
  if (runs.some((run) => run.eval !== evalId)) return "the eval";
  if (runs.some(({ caseCount }) => caseCount > limit)) return "the limit";
  if (
    runs.some(
      ({ cases }) => !cases.every((planned) => fitsTags(planned.tags, { tags, excludeTags })),
    )
  )
    return "the tags";
  const stored = runs.map(({ datasetPath }) => fromStoredPath(workspace, datasetPath));
  const other = datasets.find((entry) => {
    const folder = folderOf(workspace, datasetName(entry));
    return folder && (!stored.includes(folder) || defiesRecipe(workspace, evalId, entry));
  });
  return other && `the dataset "${datasetName(other)}"`;
}

function countAdded(
  workspace: Workspace,
  { tags, excludeTags, limit }: Experiment,
  plan: RunPlan,
): number {
  const { definition, metadata } = plan;
  const dataset = openDataset(
    fromStoredPath(workspace, metadata.datasetPath),
    definition.inputKind,
  );
  const stored = new Set(metadata.cases.map(({ id }) => id));
  // A broken label of a case that is not in the run is no reason to refuse the resume.
  const cases =
    unlessBroken(() => planCases(definition, dataset, { tags, excludeTags, limit }).cases) ?? [];
  return cases.filter(({ planned }) => !stored.has(planned.id)).length;
}

/** What the file asks for now, and a resume does not run. */
export function leftOutOfResume(
  workspace: Workspace,
  experiment: Experiment,
  plans: readonly RunPlan[],
): string[] {
  const byDataset = new Map(plans.map((plan) => [plan.metadata.datasetPath, plan]));
  const added = [...byDataset.values()].flatMap((plan) => {
    const cases = countAdded(workspace, experiment, plan);
    return cases > 0 ? `${count(cases, "more case")} of "${plan.metadata.dataset}"` : [];
  });
  const absent = experiment.datasets
    .map(datasetName)
    .filter((name) => !name.startsWith(SCHEME) && !folderOf(workspace, name))
    .map((name) => `the dataset "${name}"`);
  return [...added, ...absent];
}
