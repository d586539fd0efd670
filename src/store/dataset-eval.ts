import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import type { BenchmarkEvalDefinition, EvalScoring } from "../core/eval.ts";
import { unlessBroken } from "../core/input-error.ts";
import { DEFAULT_EVAL } from "../core/registry.ts";
import { validate } from "../core/validation.ts";
import {
  type Dataset,
  type DatasetCase,
  locateDataset,
  openDataset,
  readLabel,
} from "./dataset.ts";
import { readJsonFile } from "./text-file.ts";
import type { Workspace } from "./workspace.ts";
import { writeJsonFile } from "./write-file.ts";

/** Hidden, so that no release takes it for a case. */
export const RECORD_FILE = ".dataset.json";
const SAMPLED_CASES = 20;

const recordSchema = z.object({ eval: z.string() });

export function recordEval(directory: string, evalId: string): void {
  writeJsonFile(join(directory, RECORD_FILE), { eval: evalId });
}

/** Undefined for a dataset that was made by hand or by an older release, or whose eval is gone. */
function recordedEval({ registry }: Workspace, directory: string): string | undefined {
  const path = join(directory, RECORD_FILE);
  if (!existsSync(path)) return undefined;
  const record = validate(recordSchema, readJsonFile(path), path, "Mend the file, or delete it.");
  return registry.evalIds.find((evalId) => evalId === record.eval);
}

/** Asks whether an eval's schemas accept most of the first cases, leaving out those that tell nothing. */
function fitTest({ inputKind, cases }: Dataset): (scoring: EvalScoring) => boolean {
  const sample: { source: DatasetCase; expectedOutput: unknown }[] = [];
  for (const source of cases) {
    const label = unlessBroken(() => readLabel(source));
    const isTelling = source.kind === "json" || label?.expectedOutput !== undefined;
    if (label && isTelling) sample.push({ source, ...label });
    if (sample.length === SAMPLED_CASES) break;
  }
  return ({ inputKind: reads, inputSchema, truthSchema }) => {
    if (reads !== inputKind) return false;
    const fitting = sample.filter(
      ({ source, expectedOutput }) =>
        (source.kind === "document" || inputSchema.safeParse(source.line.input).success) &&
        (expectedOutput === undefined || truthSchema.safeParse(expectedOutput).success),
    );
    return sample.length === 0 || fitting.length > sample.length / 2;
  };
}

/** The evals that can read a dataset: the one that it records, and then whichever its cases fit. */
export async function evalsThatRead(
  workspace: Workspace,
  dataset: Dataset,
): Promise<BenchmarkEvalDefinition[]> {
  const recorded = recordedEval(workspace, dataset.directory);
  const fits = fitTest(dataset);
  const all = await workspace.registry.getEvals();
  return [
    ...all.filter(({ evalId }) => evalId === recorded),
    ...all.filter((definition) => definition.evalId !== recorded && fits(definition)),
  ];
}

/** The eval that a dataset records. For one that records none, every guess, the likeliest first. */
export async function ownEvals(
  workspace: Workspace,
  dataset: Dataset,
): Promise<BenchmarkEvalDefinition[]> {
  const recorded = recordedEval(workspace, dataset.directory);
  if (recorded) return [await workspace.registry.getEval(recorded)];
  const guesses = await evalsThatRead(workspace, dataset);
  if (guesses.length > 0 || dataset.inputKind === "json") return guesses;
  return [await workspace.registry.getEval(DEFAULT_EVAL)];
}

/** The eval that was named. Else the default, unless the dataset is another's and does not fit it. */
export async function evalToRun(
  workspace: Workspace,
  nameOrFolder: string,
  evalId: string | undefined,
): Promise<BenchmarkEvalDefinition> {
  const definition = await workspace.registry.getEval(evalId ?? DEFAULT_EVAL);
  const directory = evalId ? undefined : unlessBroken(() => locateDataset(workspace, nameOrFolder));
  const recorded = directory && recordedEval(workspace, directory);
  if (!recorded || recorded === DEFAULT_EVAL) return definition;
  const fits = fitTest(openDataset(directory))(definition);
  return fits ? definition : workspace.registry.getEval(recorded);
}
