import { meanInterval } from "../../stats/mean-interval.ts";
import { type Interval, sequentialInterval } from "../../stats/sequential-interval.ts";
import { sum } from "../../stats/summary.ts";
import type { Outcome } from "./document-outcome.ts";
import type { DuelDocument, Pair } from "./find-differences.ts";
import { countedTurns, type DuelPlan, type Turn, turnsWithin } from "./lineup.ts";

/** B's gain over A, as a share of a document's rows, with its 95% interval. */
export interface Gain {
  readonly verdict: "pending" | "better" | "worse" | "unclear";
  readonly difference: number;
  readonly low: number;
  readonly high: number;
}

export interface DuelVerdict extends Gain {
  readonly documents: number;
  /** The rows on which the runs differ, each of which is a question. */
  readonly differing: number;
  /** Those of them that a ruling or a label answers. */
  readonly ruled: number;
  readonly differingDocuments: number;
  /** Those on which the verdict rests. */
  readonly countedDocuments: number;
  readonly budget: number;
  /** The rulings that this duel has taken, and those that it will still ask for. */
  readonly spent: number;
  readonly left: number;
  readonly answeredByLabels: number;
  readonly unreadable: number;
  /** A gain is fewer critical errors. */
  readonly critical: Gain;
}

export interface Judgement extends DuelVerdict {
  /** Each side's wrong rows among those that differ, as a share of a document's rows. */
  readonly ownErrors: Pair<Interval>;
}

function stakeOf({ questions, rows }: DuelDocument): number {
  return questions.length > 0 ? questions.length / rows : 0;
}

/** Makes the estimate of any count of rows, as a share of a document's rows over all documents. */
function estimator(
  documents: readonly DuelDocument[],
  turns: readonly Turn[],
  plan: DuelPlan,
): (countOf: (outcome: Outcome) => number) => Interval {
  const stakeIn = ({ standings }: Turn): number =>
    sum(standings.map(({ document }) => stakeOf(document)));
  const design = {
    draws: turnsWithin(turns, plan.plannedBudget).length,
    meanSquareStake: sum(turns.map((turn) => stakeIn(turn) ** 2)) / turns.length,
  };
  const counted = countedTurns(turns).map((turn) => ({
    stake: stakeIn(turn),
    parts: turn.standings.map(({ document: { rows }, outcome }) => ({ rows, found: outcome() })),
  }));
  // How often the runs differ is measured too, and tomorrow's documents will not be today's.
  const atStake = meanInterval(documents.map(stakeOf));
  return (countOf) => {
    const draws = counted.map(({ stake, parts }) => ({
      stake,
      value: sum(parts.map(({ rows, found }) => (found ? countOf(found) / rows : 0))),
    }));
    const { estimate, low, high } = sequentialInterval(draws, design);
    return {
      estimate: estimate * atStake.mean,
      low: low * (low < 0 ? atStake.high : atStake.low),
      high: high * (high > 0 ? atStake.high : atStake.low),
    };
  };
}

/** It hangs on the rulings alone, never on when someone looked, so an undo takes all back. */
export function judgeDuel(
  documents: readonly DuelDocument[],
  turns: readonly Turn[],
  plan: DuelPlan,
): Judgement {
  const estimateOf = estimator(documents, turns, plan);
  const standings = turns.flatMap((turn) => turn.standings);
  const planned = turnsWithin(turns, plan.budget);
  const unpaid = ({ standings: copies, cost }: Turn): number =>
    Math.min(cost, new Set(copies.flatMap(({ open }) => open.map(({ id }) => id))).size);
  const left = sum(planned.map(unpaid));
  function gainIn(counts: keyof Outcome): Gain {
    const { estimate, low, high } = estimateOf((found) => found[counts][0] - found[counts][1]);
    const undecided = left > 0 ? "pending" : "unclear";
    const verdict = low > 0 ? "better" : high < 0 ? "worse" : undecided;
    return { verdict, difference: estimate, low, high };
  }
  const questionsIn = (chosen: typeof standings): number =>
    sum(chosen.map(({ document }) => document.questions.length));
  const findings = standings.flatMap((standing) => standing.findings);
  const differing = questionsIn(standings);
  return {
    documents: documents.length,
    differing,
    ruled: differing - sum(standings.map(({ open }) => open.length)),
    ...gainIn("wrong"),
    critical: gainIn("critical"),
    differingDocuments: standings.length,
    countedDocuments: sum(countedTurns(turns).map((turn) => turn.standings.length)),
    budget: plan.budget,
    spent: sum(turns.map((turn) => turn.cost - unpaid(turn))),
    left,
    answeredByLabels: questionsIn(standings.filter(({ isLabelled }) => isLabelled)),
    unreadable: findings.filter((finding) => finding?.ruling.unreadable).length,
    ownErrors: [estimateOf(({ wrong }) => wrong[0]), estimateOf(({ wrong }) => wrong[1])],
  };
}
