import type { Report } from "../../report/build-report.ts";
import { modelsOf } from "../../report/run-labels.ts";
import type { Option } from "../components/fields.tsx";

export interface NamedRun {
  readonly id: string;
  readonly label: string;
  readonly model: string;
}

export function namedRuns({ runs }: Report): NamedRun[] {
  return runs.map((run) => ({ id: run.id, label: run.label, model: modelsOf(run) }));
}

export function nameWithModel({ label, model }: NamedRun): string {
  return model && !label.includes(model) ? `${label} · ${model}` : label;
}

export function runOptions(runs: readonly NamedRun[]): Option[] {
  return runs.map((run) => [run.id, nameWithModel(run)]);
}
