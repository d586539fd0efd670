import type { EvalScoring } from "../core/eval.ts";
import { type Dataset, type DatasetCase, readLabel } from "../store/dataset.ts";
import type { Workspace } from "../store/workspace.ts";

const SAMPLED_CASES = 5;

function fits(scoring: EvalScoring, source: DatasetCase): boolean {
  if (source.kind === "json" && !scoring.inputSchema.safeParse(source.line.input).success) {
    return false;
  }
  try {
    const { expectedOutput } = readLabel(source);
    return expectedOutput === undefined || scoring.truthSchema.safeParse(expectedOutput).success;
  } catch {
    // A broken label says nothing about the eval, and a run reports it by name.
    return true;
  }
}

export function loadEvals({ registry }: Workspace): Promise<EvalScoring[]> {
  return Promise.all(registry.evalIds.map((evalId) => registry.getEval(evalId)));
}

/** A dataset does not name its eval, so this asks whether the schemas accept its first cases. */
export function canRead(scoring: EvalScoring, { inputKind, cases }: Dataset): boolean {
  return (
    scoring.inputKind === inputKind &&
    cases.slice(0, SAMPLED_CASES).every((source) => fits(scoring, source))
  );
}

export async function evalsOfDataset(workspace: Workspace, dataset: Dataset): Promise<string[]> {
  return (await loadEvals(workspace))
    .filter((scoring) => canRead(scoring, dataset))
    .map(({ evalId }) => evalId);
}
