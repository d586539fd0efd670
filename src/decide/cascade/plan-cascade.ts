import { endsCascade } from "../../core/failure.ts";
import { groupBy } from "../../core/group-by.ts";
import { InputError } from "../../core/input-error.ts";
import { documentsOf, sharedCaseIds } from "../../report/document-scores.ts";
import { directionOf, type ReportedEval } from "../../report/eval-description.ts";
import { labelRuns } from "../../report/run-labels.ts";
import type { ScoredCase, ScoredRun } from "../../report/score-case.ts";
import { meanInterval } from "../../stats/mean-interval.ts";
import { DEFAULT_SEED } from "../../stats/paired-test.ts";
import { mean } from "../../stats/summary.ts";
import type { SignalsByCase } from "../triage/triage-run.ts";
import {
  type Fork,
  type Outcome,
  outcomeOf,
  type Policy,
  ThresholdSearch,
  type Totals,
  totalsAt,
  totalsOf,
  withinDrop,
  withinShare,
} from "./cascade-curve.ts";

const DEFAULT_MAX_DROP = 0.01;
const SHARE_STEPS = 10;

export interface CascadeOptions {
  readonly signal: string;
  /** Take the cheapest threshold that scores within this of the costly run. The default is 0.01. */
  readonly maxDrop?: number | undefined;
  /** Or else the best that sends on at most this share of the cases. */
  readonly maxShare?: number | undefined;
  readonly seed?: number | undefined;
}

export interface CascadeRuns {
  readonly cheap: ScoredRun;
  readonly costly: ScoredRun;
  /** The run whose agreement is the signal, which every case then pays for. */
  readonly other?: ScoredRun | undefined;
}

export interface CascadeFigures {
  /** The share of cases that go to the costly pipeline. */
  readonly sentOn: number;
  readonly score: number;
  /** A case, and null where unknown. */
  readonly costUsd: number | null;
  /** The median. */
  readonly latencyMs: number | null;
  /** In one pass over the cases. */
  readonly criticalErrors: number;
}

export interface CascadePoint extends CascadeFigures {
  /** The cheap answer stands at a signal of at least this. With null, every case goes on. */
  readonly threshold: number | null;
}

export interface CascadeEnd extends CascadeFigures {
  readonly id: string;
  readonly label: string;
}

export interface Cascade {
  readonly signal: string;
  readonly score: string;
  readonly cases: number;
  /** Cases that a time-out or an outage fails before they can go on, in one pass. */
  readonly cutOff: number;
  /** Each run alone, on the cases that they share. */
  readonly cheap: CascadeEnd;
  readonly costly: CascadeEnd;
  /** What each threshold gives on these very cases. The best of them flatters. */
  readonly curve: readonly CascadePoint[];
  /** What to expect on new cases from the best threshold that sends on at most `maxShare`. */
  readonly crossValidated: readonly (CascadeFigures & { readonly maxShare: number })[];
  readonly chosen: CascadePoint & {
    /** Cross-validated, with its paired gap to the costly run and that gap's 95% interval. */
    readonly expected: CascadeFigures & { gap: number; low: number; high: number };
  };
}

function isFatal(scored: ScoredCase | undefined): scored is ScoredCase {
  return scored?.error !== undefined && endsCascade(scored.error.kind);
}

/**
 * The paired test of `compare` would call the gap exactly 0 after a dozen cases that lost nothing.
 * This allows for a sure but wrong answer that the sample lacks, which is a cascade's very risk.
 */
function gapInterval(gaps: readonly number[]): { gap: number; low: number; high: number } {
  const { low, high } = meanInterval(gaps.map((gap) => (gap + 1) / 2));
  return { gap: mean(gaps), low: 2 * low - 1, high: 2 * high - 1 };
}

/** With uneven repeats, the run with fewer is gone through again, so that no answer is left out. */
function forksOf(
  definition: ReportedEval,
  runs: CascadeRuns,
  signals: SignalsByCase,
): [Fork[], Fork[]] {
  const { cheap, costly, other } = runs;
  const { primaryScore } = definition;
  const direction = directionOf(definition, primaryScore);
  const repeats = Math.max(cheap.run.repeats, costly.run.repeats);
  const outcome = (answering: ScoredCase, paid: readonly (ScoredCase | undefined)[]): Outcome => {
    const total = (of: (scored: ScoredCase) => number | null): number =>
      paid.reduce((sum, one) => sum + (one ? (of(one) ?? Number.NaN) : 0), 0);
    return {
      quality: direction * (answering.scores[primaryScore] ?? Number.NaN),
      costUsd: total(({ cost }) => cost.usd),
      latencyMs: total(({ latencyMs }) => latencyMs),
      criticalErrors: answering.criticalErrors,
    };
  };
  const [together, apart]: [Fork[], Fork[]] = [[], []];
  for (const caseId of sharedCaseIds(other ? [cheap, costly, other] : [cheap, costly])) {
    for (let repeat = 0; repeat < repeats; repeat++) {
      const [first, second, checker] = [cheap, costly, other].map(
        (run) => run && documentsOf(run.cases).get(caseId)?.[repeat % run.run.repeats],
      );
      if (!first || !second) continue;
      const [alone, costlyAlone] = [outcome(first, [first]), outcome(second, [second])];
      if (Number.isNaN(alone.quality + costlyAlone.quality)) continue;
      const before = first.status === "ok" ? [first, checker] : [first];
      const fatal = before.find(isFatal);
      const common = { caseId, costly: costlyAlone.quality };
      together.push({
        ...common,
        signal: signals.get(first)?.whole,
        kept: outcome(fatal ?? first, before),
        sentOn: fatal ? undefined : outcome(second, [...before, second]),
      });
      apart.push({ ...common, signal: 0, kept: alone, sentOn: costlyAlone });
    }
  }
  return [together, apart];
}

/** What sending the doubtful cases of one stored run on to another would give. */
export function planCascade(
  definition: ReportedEval,
  runs: CascadeRuns,
  signals: SignalsByCase,
  { signal, maxDrop = DEFAULT_MAX_DROP, maxShare, seed = DEFAULT_SEED }: CascadeOptions,
): Cascade {
  const [forks, apart] = forksOf(definition, runs, signals);
  const documents = [...groupBy(forks, ({ caseId }) => caseId).values()];
  if (documents.length < 2) {
    throw new InputError(
      `The runs ${runs.cheap.run.id} and ${runs.costly.run.id} share fewer than two scored cases. Run both on the same dataset.`,
    );
  }
  const direction = directionOf(definition, definition.primaryScore);
  const known = (amount: number): number | null => (Number.isNaN(amount) ? null : amount);
  const toFigures = (totals: Totals): CascadeFigures => ({
    sentOn: totals.sentOn,
    score: Math.abs(totals.quality),
    costUsd: known(totals.costUsd),
    latencyMs: known(totals.latencyMs),
    criticalErrors: Math.round(100 * totals.criticalErrors * documents.length) / 100,
  });
  const figuresOf = (policy: Policy, among = forks): CascadeFigures =>
    toFigures(totalsOf(among, policy));
  const toPoint = (threshold: number, totals: Totals): CascadePoint => ({
    threshold: Number.isFinite(threshold) ? threshold : null,
    ...toFigures(totals),
  });
  const labels = labelRuns([runs.cheap.run, runs.costly.run]);
  const end = ({ run: { id } }: ScoredRun, threshold: number): CascadeEnd => ({
    id,
    label: labels.get(id) ?? id,
    ...figuresOf(() => threshold, apart),
  });

  const search = new ThresholdSearch(forks, seed);
  const rule = maxShare === undefined ? withinDrop(maxDrop) : withinShare(maxShare);
  const chosen = search.choose(rule);
  const policy = search.crossValidate(rule);
  const gapOf = (fork: Fork): number =>
    direction * (outcomeOf(fork, policy(fork)).quality - fork.costly);
  const gaps = documents.map((repeats) => mean(repeats.map(gapOf)));
  const shares = Array.from({ length: SHARE_STEPS + 1 }, (_, step) => step / SHARE_STEPS);
  return {
    signal,
    score: definition.primaryScore,
    cases: documents.length,
    cutOff: (forks.filter(({ sentOn }) => !sentOn).length * documents.length) / forks.length,
    cheap: end(runs.cheap, 0),
    costly: end(runs.costly, Number.POSITIVE_INFINITY),
    curve: totalsAt(forks, search.thresholds).map((totals, place) =>
      toPoint(search.thresholds[place] ?? 0, totals),
    ),
    crossValidated: shares.map((share) => ({
      maxShare: share,
      ...figuresOf(search.crossValidate(withinShare(share))),
    })),
    chosen: {
      ...toPoint(
        chosen,
        totalsOf(forks, () => chosen),
      ),
      expected: { ...figuresOf(policy), ...gapInterval(gaps) },
    },
  };
}
