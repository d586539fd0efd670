import type { Comparator } from "../core/comparator.ts";
import type { EvalScoring } from "../core/eval.ts";
import { InputError } from "../core/input-error.ts";
import { meanScore, perPass } from "../report/document-scores.ts";
import { directionOf } from "../report/eval-description.ts";
import { totalsOf } from "../report/run-totals.ts";
import type { CaseFacts, ScoredCase } from "../report/score-case.ts";
import { formatCost, formatDuration, formatScore } from "../report/wording.ts";
import type { GatePolicy } from "./gate-policy.ts";

/** Differences this small are rounding. */
export const TOLERANCE = 1e-9;
/** A figure that has grown this much is remarked on, though no limit was set for it. */
const NOTABLE_GROWTH = 2;
/** Below a second, latency doubles whenever the machine is busy. */
const NOTABLE_SECONDS = 1;

export interface GateCheck {
  readonly name: string;
  readonly passed: boolean;
  readonly detail: string;
  /** A limit of the policy's, where the other checks look for a change for the worse. */
  readonly isLimit?: true;
}

/** Something of a run that a limit can be set on. */
interface Figure {
  /** Null when it is unknown, which never passes. */
  readonly value: number | null;
  /** The flags that can bound it. A diagnostic takes both, since it has no direction. */
  readonly bounds: readonly Bound[];
  readonly isShare?: boolean;
  format(value: number): string;
}

type Bound = "min" | "max";
export type Figures = ReadonlyMap<string, Figure>;

export function figuresOf(
  scoring: EvalScoring,
  comparator: Comparator,
  cases: readonly ScoredCase[],
  unlabelled?: readonly CaseFacts[],
): Figures {
  // With no label, that no error is found must not pass for there being none.
  const ifLabelled = (value: number | null): number | null => (cases.length > 0 ? value : null);
  const { cost, latencyMs, criticalErrors, diagnostics } = totalsOf(
    scoring,
    comparator,
    cases,
    unlabelled,
  );
  const inSeconds = (milliseconds: number | undefined): Figure => ({
    value: milliseconds === undefined ? null : milliseconds / 1000,
    bounds: ["max"],
    format: (seconds) => formatDuration(seconds * 1000),
  });
  const figures = new Map<string, Figure>([
    ["cost", { value: cost.perCaseUsd, bounds: ["max"], format: (usd) => formatCost(usd) }],
    ["latency", inSeconds(latencyMs?.p95)],
    ["latency_p50", inSeconds(latencyMs?.p50)],
    ["critical", { value: ifLabelled(criticalErrors), bounds: ["max"], format: String }],
  ]);
  // A run that an outage left empty must still know the names.
  const known = cases.length > 0 ? diagnostics : (scoring.metricsToDiagnostics?.({}) ?? {});
  for (const [name, { value, format }] of Object.entries(known)) {
    const isShare = format === "share";
    figures.set(name, {
      value: ifLabelled(isShare || value === null ? value : perPass(cases, value)),
      bounds: ["min", "max"],
      isShare,
      format: isShare ? formatScore : String,
    });
  }
  for (const name of Object.keys(scoring.scores)) {
    figures.set(name, {
      value: meanScore(cases, name),
      bounds: directionOf(scoring, name) > 0 ? ["min"] : ["min", "max"],
      isShare: true,
      format: formatScore,
    });
  }
  return figures;
}

function requireFigure(figures: Figures, bound: Bound, name: string): Figure {
  const figure = figures.get(name);
  if (figure?.bounds.includes(bound)) return figure;
  const choices = [...figures].flatMap(([other, { bounds }]) =>
    bounds.includes(bound) ? other : [],
  );
  throw new InputError(
    `The gate cannot set a ${bound}imum on "${name}". Choose from ${choices.join(", ")}.`,
  );
}

function checkLimit(name: string, figure: Figure, limit: number, isFloor: boolean): GateCheck {
  const { value, format, isShare } = figure;
  if (isShare && limit > 1) {
    throw new InputError(`${name} lies from 0 to 1, so ${limit} is no limit. Write it as in 0.9.`);
  }
  return {
    name: `${name} ${isFloor ? "at least" : "at most"} ${limit}`,
    passed: value !== null && (isFloor ? value - limit : limit - value) >= -TOLERANCE,
    detail: value === null ? "It is unknown for this run." : `It is ${format(value)}.`,
  };
}

/** Both sides, on the cases that they share. */
export interface ComparedFigures {
  readonly before: Figures;
  readonly after: Figures;
}

function valuesOf(name: string, { before, after }: ComparedFigures): (number | null)[] {
  return [before, after].map((figures) => figures.get(name)?.value ?? null);
}

function checkMultiple(
  name: string,
  compared: ComparedFigures,
  { format }: Figure,
  multiple: string,
): GateCheck {
  const [was = null, is = null] = valuesOf(name, compared);
  const check = { name: `${name} at most ${multiple} the baseline's`, passed: false };
  if (is === null) return { ...check, detail: "It is unknown for this run." };
  if (was === null) return { ...check, detail: "The baseline does not have it. Save a new one." };
  return {
    ...check,
    passed: is <= was * Number.parseFloat(multiple) + TOLERANCE,
    detail: `${format(was)} to ${format(is)}.`,
  };
}

/** A multiple of the baseline is passed over where there is none, as when the first is saved. */
export function checkLimits(
  scoring: EvalScoring,
  { min = {}, max = {} }: GatePolicy,
  figures: Figures,
  compared: ComparedFigures | undefined,
): GateCheck[] {
  const floors = Object.entries(min).map(([name, limit]) =>
    checkLimit(name, requireFigure(figures, "min", name), limit, directionOf(scoring, name) > 0),
  );
  const ceilings = Object.entries(max).flatMap(([name, limit]) => {
    const figure = requireFigure(figures, "max", name);
    if (typeof limit === "number") return checkLimit(name, figure, limit, false);
    return compared ? checkMultiple(name, compared, figure, limit) : [];
  });
  return [...floors, ...ceilings].map((check) => ({ ...check, isLimit: true }));
}

/** Cost and latency fail nothing by default, but a leap in either is not passed over in silence. */
export function growthWarnings(compared: ComparedFigures, { max }: GatePolicy): string[] {
  return Object.entries({ cost: 0, latency: NOTABLE_SECONDS }).flatMap(([name, least]) => {
    const [was = null, is = null] = valuesOf(name, compared);
    if (max?.[name] !== undefined || was === null || is === null) return [];
    const { format } = requireFigure(compared.after, "max", name);
    return is > least && is > was * NOTABLE_GROWTH
      ? `The ${name} rose from ${format(was)} to ${format(is)} a case, and has no limit. To fail on that, add --max ${name}=2x.`
      : [];
  });
}
