import { SIDES, type Side } from "../core/sides.ts";
import { type MeanInterval, meanInterval } from "../stats/mean-interval.ts";
import { countPerPass, documentsOf, scoreValues } from "./document-scores.ts";
import { onSharedCases } from "./leaderboard.ts";
import type { ScoredRun } from "./score-case.ts";

export interface SideScore extends MeanInterval {
  readonly cases: number;
  readonly criticalErrors: number;
}

export interface RunSides {
  /** Null where the run has no scored case of that side. */
  readonly development: SideScore | null;
  readonly heldOut: SideScore | null;
  /** Its held-out cases were open when it was made. */
  readonly predatesSplit: boolean;
}

export interface SplitScores {
  /** The primary score, by run id. */
  readonly runs: Readonly<Record<string, RunSides>>;
  /** Scored cases that have no side, such as those added since the split. */
  readonly unassigned: number;
}

/** On the cases of that side which the runs share. A run that left the side out takes none away. */
function scoresOn(side: Side, runs: readonly ScoredRun[], score: string): Map<string, SideScore> {
  const parts = runs
    .map((run) => ({ ...run, cases: run.cases.filter((one) => one.side === side) }))
    .filter(({ cases }) => cases.length > 0);
  return new Map(
    onSharedCases(parts).runs.flatMap(({ run, cases }) => {
      const values = scoreValues([...documentsOf(cases).values()], score);
      if (values.length === 0) return [];
      const criticalErrors = countPerPass(cases, "criticalErrors");
      return [[run.id, { ...meanInterval(values), cases: values.length, criticalErrors }] as const];
    }),
  );
}

/** Null unless the runs' dataset is split. */
export function splitScores(runs: readonly ScoredRun[], score: string): SplitScores | null {
  if (!runs.some(({ cases }) => cases.some(({ side }) => side))) return null;
  const [development, heldOut] = SIDES.map((side) => scoresOn(side, runs, score));
  const sides = runs.map(({ run: { id, createdAt }, tuning }): [string, RunSides] => [
    id,
    {
      development: development?.get(id) ?? null,
      heldOut: heldOut?.get(id) ?? null,
      predatesSplit: createdAt < (tuning?.splitAt ?? ""),
    },
  ]);
  const unassigned = runs.flatMap(({ cases }) => cases.filter(({ side }) => !side));
  return { runs: Object.fromEntries(sides), unassigned: documentsOf(unassigned).size };
}
