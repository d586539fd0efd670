import type { BenchmarkEvalDefinition, Metrics, Scores } from "./eval.ts";
import { InputError, messageOf } from "./input-error.ts";
import type { PairedRows, Row } from "./paired-rows.ts";

/** One case, as an extra score sees it. */
export interface PairedCase extends PairedRows {
  /** The whole label and the whole prediction, for what stands beside the rows. */
  readonly truth: Row;
  readonly output: Row;
  /** Undefined for a document. */
  readonly input: unknown;
}

/** A score that the config adds to a built-in eval. */
export interface ExtraScore {
  /** As `--score` and `--min` name it. */
  readonly id: string;
  /** `recognition` by default. */
  readonly eval?: string;
  readonly label?: string;
  /** `higher` by default. */
  readonly direction?: "higher" | "lower";
  /** From 0 to 1, or true or false. Null where the score does not apply to the case. */
  score(paired: PairedCase): number | boolean | null;
}

/** What the gate can bound beside scores and diagnostics. */
const RUN_FIGURES = ["cost", "latency", "latency_p50", "critical"];

function worstOf({ direction }: ExtraScore): number {
  return direction === "lower" ? 1 : 0;
}

function compute(extra: ExtraScore, paired: PairedCase, source: string): number | null {
  const named = `${source}: the score "${extra.id}"`;
  let given: unknown;
  try {
    // A copy, since a function that sorts or edits its rows would change the other scores.
    given = extra.score(structuredClone(paired));
  } catch (error) {
    throw new InputError(`${named} threw "${messageOf(error)}". Correct its function.`, {
      cause: error,
    });
  }
  if (given === null) return null;
  if (typeof given === "boolean") return Number(given);
  if (typeof given === "number" && given >= 0 && given <= 1) return given;
  // Left alone, its rejection would end the process.
  if (given instanceof Promise) given.catch(() => {});
  const shown = given instanceof Promise ? "a promise" : typeof given;
  throw new InputError(
    `${named} gave ${typeof given === "number" ? given : shown}. Return a number from 0 to 1, or null where it does not apply.`,
  );
}

function refuseClashes(
  { evalId, scores, metricsToDiagnostics }: BenchmarkEvalDefinition,
  extras: readonly ExtraScore[],
  source: string,
): void {
  const figures = Object.entries({ ...metricsToDiagnostics?.({}), ...scores });
  const taken = [...RUN_FIGURES, ...figures.flatMap(([name, { label }]) => [name, label])];
  for (const { id, label = id } of extras) {
    const clash = [id, label].find((name) =>
      taken.some((other) => other.toLowerCase() === name.toLowerCase()),
    );
    if (clash) {
      throw new InputError(
        `${source}: the eval "${evalId}" already has a figure called "${clash}". Give yours another ${clash === id ? "id" : "label"}.`,
      );
    }
    taken.push(id, label);
  }
}

/** The extra scores travel as metrics, so that they reach all that the eval's own scores reach. */
export function withExtraScores(
  definition: BenchmarkEvalDefinition,
  extras: readonly ExtraScore[],
  source: string,
): BenchmarkEvalDefinition {
  if (extras.length === 0) return definition;
  refuseClashes(definition, extras, source);
  const added = extras.map((extra) => {
    const { id, label = id, direction = "higher" } = extra;
    return [id, { label, direction, failed: worstOf(extra), isExtra: true }] as const;
  });
  const meansOf = (metrics: Metrics): Scores =>
    Object.fromEntries(
      extras.flatMap(({ id }) => {
        const cases = metrics[`extra:${id}:cases`];
        return cases ? [[id, (metrics[`extra:${id}`] ?? 0) / cases]] : [];
      }),
    );
  return {
    ...definition,
    scores: { ...definition.scores, ...Object.fromEntries(added) },
    evaluate(output, truth, options) {
      const { metrics, verdicts } = definition.evaluate(output, truth, options);
      const { input } = options;
      const hasFailed = output === definition.emptyOutput;
      const whole = { truth: truth as Row, output: output as Row, input };
      const rows = definition.pairRows?.(output, truth, verdicts, input) ?? {
        pairs: verdicts.map((verdict) => ({
          truth: whole.truth,
          predicted: whole.output,
          verdict,
        })),
        missed: [],
        invented: [],
      };
      const counts = extras.flatMap((extra) => {
        const value = hasFailed ? worstOf(extra) : compute(extra, { ...rows, ...whole }, source);
        if (value === null) return [];
        return [
          [`extra:${extra.id}`, value],
          [`extra:${extra.id}:cases`, 1],
        ];
      });
      return { metrics: { ...metrics, ...Object.fromEntries(counts) }, verdicts };
    },
    metricsToScores: (metrics, comparator) => ({
      ...definition.metricsToScores(metrics, comparator),
      ...meansOf(metrics),
    }),
  };
}
