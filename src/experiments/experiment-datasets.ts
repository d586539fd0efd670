import { existsSync } from "node:fs";
import { join } from "node:path";
import { canonicalJson } from "../core/canonical-json.ts";
import type { GeneratedCase } from "../core/eval.ts";
import { InputError } from "../core/input-error.ts";
import { warningOfUnmet } from "../generator/unmet-request.ts";
import { requireSafeName, writeDataset } from "../store/dataset-writer.ts";
import { readJsonFile } from "../store/text-file.ts";
import { datasetsDirectory, type Workspace } from "../store/workspace.ts";
import { writeJsonFile } from "../store/write-file.ts";
import type { Experiment } from "./experiment-file.ts";

const RECIPE_FILE = ".recipe.json";

type DatasetEntry = Experiment["datasets"][number];

export function datasetName({ name, description }: DatasetEntry): string {
  return description ? `${name}-${description}` : name;
}

/** In Langfuse, the items of `bench-A-pages-per-batch` are called `bench-A-8p-10pp` and so on. */
async function* withItemIds(
  cases: AsyncIterable<GeneratedCase>,
  entry: DatasetEntry,
): AsyncIterable<GeneratedCase> {
  for await (const generated of cases) {
    const item = { id: { dataset: datasetName(entry), value: `${entry.name}-${generated.id}` } };
    yield entry.description
      ? { ...generated, metadata: { ...generated.metadata, item } }
      : generated;
  }
}

/** Whether the dataset is there, but was made in another way than its recipe says. */
export function defiesRecipe(workspace: Workspace, evalId: string, entry: DatasetEntry): boolean {
  const directory = datasetsDirectory(workspace, datasetName(entry));
  if (!entry.generate || !existsSync(directory)) return false;
  const recipePath = join(directory, RECIPE_FILE);
  const used = existsSync(recipePath) ? readJsonFile(recipePath) : undefined;
  return canonicalJson(used) !== canonicalJson({ eval: evalId, ...entry.generate });
}

/** Generates a dataset that has a recipe, unless an earlier execution has. */
export async function ensureGenerated(
  workspace: Workspace,
  evalId: string,
  entry: DatasetEntry,
  onNote: (text: string) => void,
): Promise<void> {
  if (!entry.generate) return;
  const name = requireSafeName(datasetName(entry), "dataset");
  const directory = datasetsDirectory(workspace, name);
  if (defiesRecipe(workspace, evalId, entry)) {
    throw new InputError(
      `${directory} was not generated as the experiment now says. Delete it, or give the dataset another name.`,
    );
  }
  if (existsSync(directory)) return;
  const definition = await workspace.registry.getEval(evalId);
  if (!definition.generate) {
    throw new InputError(`The eval "${evalId}" cannot generate cases. Name a dataset that exists.`);
  }
  const { count, seed, language, ...options } = entry.generate;
  const languages = String(language).match(/[^,\s]+/g) ?? [];
  onNote(`Generating the dataset "${name}".`);
  const request = { count, seed, languages, options };
  const warn = (text: string): void => onNote(`Warning: ${text}`);
  const cases = warningOfUnmet(definition.generate(request), request, warn);
  await writeDataset(workspace, name, withItemIds(cases, entry), { evalId });
  writeJsonFile(join(directory, RECIPE_FILE), { eval: evalId, ...entry.generate });
}
