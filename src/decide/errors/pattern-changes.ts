import type { ErrorHooks } from "../../core/eval.ts";
import { perPass } from "../../report/document-scores.ts";
import { openPart } from "../../report/held-out.ts";
import { onSharedCases } from "../../report/leaderboard.ts";
import type { ScoredRun } from "../../report/score-case.ts";
import { findFaults } from "./find-faults.ts";
import { groupFaults } from "./group-faults.ts";

/** A pattern's errors in each run, for one pass over the shared cases. */
export interface PatternChange {
  readonly description: string;
  readonly a: number;
  readonly b: number;
}

/** The largest change first. */
export interface PatternChanges {
  readonly fixed: readonly PatternChange[];
  readonly broken: readonly PatternChange[];
}

/** The faults of both runs are grouped together, so that one error cannot fall into two patterns. */
export function patternChanges(
  hooks: ErrorHooks,
  first: ScoredRun,
  second: ScoredRun,
): PatternChanges {
  const [a = first, b = second] = onSharedCases([first, second]).runs.map(openPart);
  const faults = [a, b].flatMap(({ cases }, side) =>
    cases.flatMap((scored) => findFaults(hooks, scored).map((fault) => ({ side, scored, fault }))),
  );
  const changes = groupFaults(faults)
    .map(({ cause, members }): PatternChange => {
      const inA = members.filter(({ side }) => side === 0).length;
      return {
        description: cause.description,
        a: perPass(a.cases, inA),
        b: perPass(b.cases, members.length - inA),
      };
    })
    .sort((one, other) => Math.abs(other.b - other.a) - Math.abs(one.b - one.a));
  return {
    fixed: changes.filter((change) => change.b < change.a),
    broken: changes.filter((change) => change.b > change.a),
  };
}
