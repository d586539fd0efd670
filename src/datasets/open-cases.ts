import { type CaseFilter, filterCases } from "../core/case-filter.ts";
import type { BenchmarkEvalDefinition } from "../core/eval.ts";
import { InputError, unlessBroken } from "../core/input-error.ts";
import { type Dataset, locateDataset, openDataset, readLabel } from "../store/dataset.ts";
import { ownEvals } from "../store/dataset-eval.ts";
import type { Workspace, WorkspaceFolder } from "../store/workspace.ts";

/** Opens a dataset by name or folder, and refuses an empty one. */
export function openCases(workspace: WorkspaceFolder, name: string): Dataset {
  const dataset = openDataset(locateDataset(workspace, name));
  if (dataset.cases.length > 0) return dataset;
  throw new InputError(`${dataset.directory} has no cases. Put documents in it, or import some.`);
}

/** The dataset with only the cases that the filter chooses. A broken label has no tags. */
export function chooseCases(dataset: Dataset, filter: CaseFilter): Dataset {
  const all = dataset.cases.map((source) => {
    const metadata = unlessBroken(() => readLabel(source))?.metadata ?? {};
    return { id: source.id, metadata, source };
  });
  const chosen = filterCases(all, filter, `The dataset "${dataset.name}"`);
  return { ...dataset, cases: chosen.map(({ source }) => source) };
}

/** The eval that was named; else the dataset's own, which for JSON cases must be beyond doubt. */
export async function evalOf(
  workspace: Workspace,
  dataset: Dataset,
  evalId: string | undefined,
): Promise<BenchmarkEvalDefinition> {
  const { directory, inputKind } = dataset;
  const found = evalId
    ? [await workspace.registry.getEval(evalId)]
    : await ownEvals(workspace, dataset);
  const [first] = found;
  if (!first || (inputKind === "json" && found.length > 1)) {
    const choices = (first ? found : await workspace.registry.getEvals())
      .filter((definition) => definition.inputKind === inputKind)
      .map((definition) => definition.evalId);
    throw new InputError(
      `The cases of ${directory} do not show which eval they are for. Add --eval with one of ${choices.join(", ")}.`,
    );
  }
  if (first.inputKind === inputKind) return first;
  const held = inputKind === "json" ? "JSON cases" : "documents";
  throw new InputError(
    `${directory} holds ${held}, which the eval "${first.evalId}" does not read. Check --eval.`,
  );
}
