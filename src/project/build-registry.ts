import { areWeightsAllZero } from "../core/comparator.ts";
import type { BenchmarkEvalDefinition } from "../core/eval.ts";
import { withExtraScores } from "../core/extra-score.ts";
import { InputError } from "../core/input-error.ts";
import { type AnyStrategy, DEFAULT_EVAL, Registry } from "../core/registry.ts";
import { definePreset } from "../core/strategy.ts";
import { parseStrategySpec } from "../core/strategy-spec.ts";
import { validate } from "../core/validation.ts";
import { optionNames } from "../runner/resolve-strategy.ts";
import { BUILT_IN_EVALS } from "./built-in-evals.ts";
import { type ConfiguredPreset, extraScoresSchema, type RecbenchConfig } from "./config.ts";
import { CONFIG_FILE } from "./load-config.ts";

/** A weight called `value` sets the switch `valueWeight`, in every preset of an eval that has it. */
function withWeights(
  definition: BenchmarkEvalDefinition,
  weights: RecbenchConfig["weights"],
): BenchmarkEvalDefinition {
  const { comparators } = definition;
  const known = Object.keys(comparators?.switches ?? {}).filter((name) => name.endsWith("Weight"));
  if (!comparators || !weights || known.length === 0) return definition;
  const given = Object.entries(weights).map(([name, weight]) => [`${name}Weight`, weight] as const);
  if (given.some(([name]) => !known.includes(name))) {
    const names = known.map((name) => name.replace(/Weight$/, "")).join(", ");
    throw new InputError(`${CONFIG_FILE}, "weights": only ${names} can be weighted.`);
  }
  const presets = Object.entries(comparators.presets).map(
    ([name, switches]) => [name, { ...switches, ...Object.fromEntries(given) }] as const,
  );
  if (presets.some(([, switches]) => areWeightsAllZero(switches))) {
    throw new InputError(
      `${CONFIG_FILE}, "weights": all are 0, so nothing would count. Raise one above 0.`,
    );
  }
  return { ...definition, comparators: { ...comparators, presets: Object.fromEntries(presets) } };
}

function makePreset(preset: ConfiguredPreset, existing: readonly AnyStrategy[]): AnyStrategy {
  const spec = parseStrategySpec(preset.extends);
  const base = existing.find(({ id }) => id === spec.id);
  if (!base) {
    throw new InputError(
      `${CONFIG_FILE}: "${preset.id}" extends "${spec.id}", which is no strategy. Choose from ${existing.map(({ id }) => id).join(", ")}.`,
    );
  }
  const made = definePreset(base, {
    id: preset.id,
    description: preset.description ?? base.description,
    family: preset.family ?? base.family,
    options: { ...spec.options, ...preset.options },
  });
  const misplaced = optionNames(base).filter((name) => name in preset);
  if (misplaced.length === 0) return made;
  // It would run, and be paid for, with the defaults in their place. Other strategies still work.
  return {
    ...made,
    prepare() {
      throw new InputError(
        `${CONFIG_FILE}: "${preset.id}" has ${misplaced.join(", ")} outside its "options". Write options: { ${misplaced[0]}: … }.`,
      );
    },
  };
}

async function loadCascade(definition: BenchmarkEvalDefinition): Promise<AnyStrategy[]> {
  return [(await import("../evals/shared/cascade-strategy.ts")).cascadeStrategy(definition)];
}

async function loadStockStrategies(definition: BenchmarkEvalDefinition): Promise<AnyStrategy[]> {
  const { stockStrategies } = await import("../evals/shared/stock-strategies.ts");
  return [...stockStrategies(definition), ...(await loadCascade(definition))];
}

export function buildRegistry(config: RecbenchConfig): Registry {
  const registry = new Registry();
  const source = `${CONFIG_FILE}, "extraScores"`;
  const { extraScores = [] } = config;
  validate(extraScoresSchema, extraScores, source);
  for (const [evalId, load] of Object.entries(BUILT_IN_EVALS)) {
    const extras = extraScores.filter((extra) => (extra.eval ?? DEFAULT_EVAL) === evalId);
    registry.addEval(
      evalId,
      async () => withExtraScores(withWeights(await load(), config.weights), extras, source),
      loadCascade,
    );
  }
  for (const definition of config.evals ?? []) {
    registry.addEval(definition.evalId, async () => definition, loadStockStrategies);
  }
  for (const strategy of config.strategies ?? []) {
    registry.addStrategy(strategy.eval ?? DEFAULT_EVAL, (existing) =>
      "extends" in strategy ? makePreset(strategy, existing) : strategy,
    );
  }
  return registry;
}
