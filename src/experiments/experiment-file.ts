import { existsSync } from "node:fs";
import { extname } from "node:path";
import { z } from "zod";
import { InputError, messageOf } from "../core/input-error.ts";
import { DEFAULT_EVAL } from "../core/registry.ts";
import { validate } from "../core/validation.ts";
import { readJsonFile, readTextFile } from "../store/text-file.ts";

const optionsSchema = z.record(z.string(), z.unknown());

/** People put numbers in quotes. */
function quotable(schema: z.ZodNumber): z.ZodType<number, number | string> {
  return z
    .union(
      [
        z.number(),
        z
          .string()
          .regex(/^-?[\d.]+$/)
          .transform(Number),
      ],
      "expected a number",
    )
    .pipe(schema);
}

/** It becomes part of a run's or a dataset's name. */
const wordSchema = z.preprocess(
  (word) => (typeof word === "number" ? String(word) : word),
  z.string().regex(/^[\p{L}\d][\p{L}\d_.-]{0,79}$/u, "expected letters, digits and hyphens"),
);

const strategySchema = z.preprocess(
  (entry) => (typeof entry === "string" ? { strategy: entry } : entry),
  z.strictObject({
    strategy: z.string(),
    label: wordSchema.optional(),
    options: optionsSchema.default({}),
  }),
);

/** The flags of `recbench generate`. Those not named here go to the eval. */
const recipeSchema = z.looseObject({
  count: quotable(z.number().int().min(1)).default(1),
  seed: quotable(z.number().int()).default(1),
  language: z.union([z.string(), z.array(z.string())]).default([]),
});

const datasetSchema = z.preprocess(
  (entry) => (typeof entry === "string" ? { name: entry } : entry),
  z.strictObject({
    name: z.string().min(1),
    /** With it, the dataset is called `{name}-{description}`. */
    description: wordSchema.optional(),
    generate: recipeSchema.optional(),
  }),
);

const experimentSchema = z.strictObject({
  id: wordSchema,
  description: z.string().nullish(),
  eval: z.string().default(DEFAULT_EVAL),
  datasets: z.array(datasetSchema).min(1),
  strategies: z.array(strategySchema).min(1),
  /** A list is varied, and anything else is fixed. */
  options: optionsSchema.default({}),
  repeats: quotable(z.number().int().min(1).max(100)).default(1),
  tags: z.array(z.string()).optional(),
  excludeTags: z.array(z.string()).optional(),
  limit: quotable(z.number().int().min(1)).optional(),
  maxCost: quotable(z.number().nonnegative()).optional(),
  comparator: z.string().optional(),
  /** The scores to plot beside the primary one. */
  plot: z.array(z.string()).default([]),
});

export type Experiment = z.infer<typeof experimentSchema>;

/** What an experiment's file holds. */
export interface ExperimentDefinition
  extends Omit<z.input<typeof experimentSchema>, "id" | "datasets" | "strategies"> {
  readonly id: string;
  readonly datasets: readonly (
    | string
    | { name: string; description?: string; generate?: z.input<typeof recipeSchema> }
  )[];
  readonly strategies: readonly (
    | string
    | { strategy: string; label?: string; options?: Record<string, unknown> }
  )[];
}

export function defineExperiment(experiment: ExperimentDefinition): ExperimentDefinition {
  return experiment;
}

async function readYaml(path: string): Promise<unknown> {
  const text = readTextFile(path);
  const { parse } = await import("yaml");
  try {
    return parse(text.replace(/\r\n?/g, "\n"));
  } catch (error) {
    const reason = messageOf(error).split(":\n")[0];
    throw new InputError(`${path} is not valid YAML: ${reason}. Correct it and try again.`);
  }
}

export async function readExperiment(
  path: string,
  importModule: (path: string) => Promise<unknown>,
): Promise<Experiment> {
  if (!existsSync(path)) throw new InputError(`There is no file ${path}. Check the path.`);
  const ending = extname(path).toLowerCase();
  const isModule = /^\.m?[jt]s$/.test(ending);
  const read = isModule ? importModule : ending === ".json" ? readJsonFile : readYaml;
  return validate(experimentSchema, await read(path), path, "See docs/experiments.md.");
}
