import { randomBytes } from "node:crypto";
import { basename } from "node:path";
import { canonicalJson } from "../core/canonical-json.ts";
import { resolveComparator } from "../core/comparator.ts";
import { InputError } from "../core/input-error.ts";
import { formatStrategySpec, parseStrategySpec } from "../core/strategy-spec.ts";
import { requireScore } from "../decide/compare-runs.ts";
import { localDataset } from "../langfuse/datasets/local-dataset.ts";
import { withPromptsResolvedOnce } from "../runner/item-prompts.ts";
import { planResume } from "../runner/resume-plan.ts";
import { planRuns, type RunPlan, type SettingsChoice } from "../runner/run-plan.ts";
import { listRuns } from "../store/run-store.ts";
import { createRedactor } from "../store/secrets.ts";
import type { Workspace } from "../store/workspace.ts";
import { datasetName, ensureGenerated } from "./experiment-datasets.ts";
import type { Experiment } from "./experiment-file.ts";
import { type Comparison, findComparison } from "./identical-requests.ts";
import { type Configuration, expandMatrix, toLabel } from "./matrix.ts";
import { changeOfCases, leftOutOfResume } from "./resumed-cases.ts";

export interface PlanOptions extends SettingsChoice {
  readonly onNote?: ((text: string) => void) | undefined;
}

export interface ExperimentPlan extends Comparison {
  readonly configurations: readonly Configuration[];
  /** One for each dataset, configuration and repeat. */
  readonly plans: readonly RunPlan[];
}

/** Whatever would only fail in the closing report fails now, before anything is paid for. */
async function checkedMatrix(
  { registry }: Workspace,
  experiment: Experiment,
): Promise<Configuration[]> {
  const definition = await registry.getEval(experiment.eval);
  resolveComparator(definition.comparators, { preset: experiment.comparator });
  for (const score of experiment.plot) requireScore(definition, score);
  const names = experiment.datasets.map((entry) => toLabel(basename(datasetName(entry))));
  if (new Set(names).size < names.length) {
    throw new InputError("Two datasets of the experiment have the same name. Rename or drop one.");
  }
  return expandMatrix(registry, experiment);
}

function withPrompt({ spec, options: { prompt } }: Configuration): string {
  if (typeof prompt !== "string") return spec;
  return formatStrategySpec({ id: parseStrategySpec(spec).id, options: { prompt } });
}

function runName(experiment: Experiment, label: string, dataset: string, repeat: number): string {
  const place = experiment.datasets.length > 1 ? `-${toLabel(basename(dataset))}` : "";
  return `exp-${experiment.id}-${label}${place}-run${repeat}`;
}

function runNumbers({ repeats }: Experiment): number[] {
  return Array.from({ length: repeats }, (_, index) => index + 1);
}

/** Plans a new execution. Datasets that it generates or pulls are written, and nothing else. */
export async function planExperiment(
  given: Workspace,
  experiment: Experiment,
  { onNote = () => {}, ...settings }: PlanOptions = {},
): Promise<ExperimentPlan> {
  const workspace = withPromptsResolvedOnce(given);
  const configurations = await checkedMatrix(workspace, experiment);
  const { id, eval: evalId, tags, excludeTags, limit } = experiment;
  const execution = `${id}-${randomBytes(4).toString("hex")}`;
  const plans: RunPlan[] = [];
  for (const entry of experiment.datasets) {
    await ensureGenerated(workspace, evalId, entry, onNote);
    const name = datasetName(entry);
    const pull = { evalId, strategies: configurations.map(withPrompt), onNote };
    const { dataset } = await localDataset(workspace, name, pull);
    const strategies = runNumbers(experiment).flatMap((repeat) =>
      configurations.map(({ label, spec, options, varied }) => ({
        spec,
        options,
        name: runName(experiment, label, name, repeat),
        experiment: { id, execution, label, repeat, varied },
      })),
    );
    const request = { ...settings, evalId, dataset, strategies, tags, excludeTags, limit };
    plans.push(...(await planRuns(workspace, request)));
  }
  return { configurations, plans, ...(await findComparison(configurations, plans)) };
}

/** Goes on with the latest execution, provided that the file still describes it. */
export async function planExperimentResume(
  workspace: Workspace,
  experiment: Experiment,
  { onNote, ...settings }: PlanOptions = {},
): Promise<ExperimentPlan> {
  const configurations = await checkedMatrix(workspace, experiment);
  const own = listRuns(workspace).runs.filter((run) => run.experiment?.id === experiment.id);
  const execution = own.at(-1)?.experiment?.execution;
  if (!execution) {
    throw new InputError(`The experiment "${experiment.id}" has no runs. Leave out --resume.`);
  }
  const plans: RunPlan[] = [];
  for (const run of own) {
    if (run.experiment?.execution !== execution) continue;
    plans.push(await planResume(workspace, run.id, settings));
  }

  const redact = createRedactor(workspace.environment);
  const wanted = new Map(
    experiment.datasets.flatMap((entry) =>
      configurations.flatMap(({ label, spec, options }) =>
        runNumbers(experiment).map((repeat) => [
          runName(experiment, label, datasetName(entry), repeat),
          canonicalJson(redact([spec, options])),
        ]),
      ),
    ),
  );
  const stored = new Map(
    plans.map(({ metadata: { name = "", plannedName, strategy, extraOptions } }) => [
      plannedName ?? name,
      canonicalJson([strategy, extraOptions]),
    ]),
  );
  const changed =
    [...wanted.keys(), ...stored.keys()].find((name) => wanted.get(name) !== stored.get(name)) ??
    changeOfCases(workspace, experiment, plans);
  if (changed !== undefined) {
    throw new InputError(
      `The experiment "${experiment.id}" cannot be resumed: its file and its stored runs differ in ${changed}. Undo the change, or leave out --resume.`,
    );
  }
  const leftOut = leftOutOfResume(workspace, experiment, plans);
  if (leftOut.length > 0) {
    onNote?.(
      `Warning: A resume keeps the cases that it began with, so it leaves out ${leftOut.join(" and ")}.`,
    );
  }
  return { configurations, plans, ...(await findComparison(configurations, plans)) };
}
